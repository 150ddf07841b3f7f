# btnav_add_navigator(DIRECTORY) builds the Go main package in DIRECTORY with the rclgo transport and
# the build tag rclgo, and installs it as the calling package's executable `navigator`.
function(btnav_add_navigator directory)
  _btnav_find_go(go)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/bin/navigator")
  # Go knows what is out of date, so it is asked at every build.
  add_custom_target(navigator ALL
    COMMAND sh "${btnav_SOURCE_DIR}/cmake/build-navigator.sh" "${go}" "${btnav_SOURCE_DIR}" "${program}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${directory}"
    BYPRODUCTS "${program}"
    COMMENT "Building the navigator with ${go}"
    VERBATIM)
  install(PROGRAMS "${program}" DESTINATION lib/${PROJECT_NAME})
endfunction()

# From 1.21 on, Go fetches the release that go.mod names by itself. Ubuntu 22.04 has an older one on
# PATH, and keeps its newer ones under /usr/lib.
function(_btnav_find_go result)
  find_program(GO go)
  file(GLOB others /usr/local/go/bin/go /usr/lib/go-1.*/bin/go)
  foreach(go "${GO}" ${others})
    execute_process(COMMAND "${go}" version OUTPUT_VARIABLE version ERROR_QUIET WORKING_DIRECTORY /)
    if(version MATCHES "go([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_GREATER_EQUAL 1.21)
      set(${result} "${go}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  unset(GO CACHE)
  message(FATAL_ERROR "btnav needs Go 1.21 or newer. On Ubuntu 22.04, install golang-1.22-go; elsewhere, see https://go.dev/doc/install")
endfunction()

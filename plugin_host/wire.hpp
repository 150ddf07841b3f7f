// The messages between the navigator and this program. internal/plugins/wire.go describes them.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

namespace btnav
{

constexpr int64_t protocol = 1;
constexpr int main_socket = 3, thread_socket = 4;

enum class Request : int64_t { load, start, mirror, drop, create, tick, halt, resume };
enum class Reply : int64_t { done, threw, tick_child, halt_child, goal, thread_goal, goal_answer };

struct Writer
{
  std::string bytes;

  Writer & number(int64_t value)
  {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
    return *this;
  }

  Writer & text(std::string_view value)
  {
    number(value.size()).bytes.append(value);
    return *this;
  }
};

struct Reader
{
  std::string_view bytes;

  std::string_view take(size_t size)
  {
    if (size > bytes.size()) {
      throw std::length_error("a message from the navigator ends too early");
    }
    auto taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  }

  int64_t number()
  {
    int64_t value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() {return std::string(take(number()));}
  bool more() const {return !bytes.empty();}
};

// send may be called on any thread.
inline void send(Reply kind, const Writer & body)
{
  static std::mutex mutex;
  Writer frame;
  frame.number(sizeof kind + body.bytes.size()).number(int64_t(kind)).bytes.append(body.bytes);
  std::lock_guard lock(mutex);
  for (std::string_view rest = frame.bytes; !rest.empty(); ) {
    auto sent = ::send(main_socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      rest.remove_prefix(sent);
    } else if (errno != EINTR) {
      return;  // the navigator has gone, which the next read finds
    }
  }
}

// receive is false once the navigator has hung up. It sends one message, and then waits.
inline bool receive(int socket, std::string & message)
{
  std::string frame;
  char chunk[1 << 14];
  while (frame.size() < sizeof(int64_t) || frame.size() - sizeof(int64_t) < size_t(Reader{frame}.number())) {
    auto got = read(socket, chunk, sizeof chunk);
    if (got > 0) {
      frame.append(chunk, got);
    } else if (got == 0 || errno != EINTR) {
      return false;
    }
  }
  message.assign(frame, sizeof(int64_t));
  return true;
}

}  // namespace btnav

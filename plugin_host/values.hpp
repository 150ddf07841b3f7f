// The types whose values cross to the navigator. internal/plugins/values.go has the other half.
#pragma once

#include <cxxabi.h>

#include <algorithm>
#include <string>
#include <vector>

#include <geometry_msgs/msg/pose_stamped.hpp>
#include <nav_msgs/msg/path.hpp>
#include <rclcpp/serialization.hpp>
#include <rclcpp/serialized_message.hpp>
#if __has_include(<nav_msgs/msg/goals.hpp>)
#include <nav_msgs/msg/goals.hpp>
#endif
#if __has_include(<nav2_msgs/msg/route.hpp>)
#include <nav2_msgs/msg/route.hpp>
#endif
#if __has_include(<nav2_msgs/msg/waypoint_status.hpp>)
#include <nav2_msgs/msg/waypoint_status.hpp>
#endif

#include "btcpp.hpp"
#include "wire.hpp"

namespace btnav
{

template<typename T>
void encode(Writer & out, const T & value)
{
  if constexpr (std::is_integral_v<T>) {
    out.number(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    double wide = value;
    out.bytes.append(reinterpret_cast<const char *>(&wide), sizeof wide);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.text(value);
  } else if constexpr (rosidl_generator_traits::is_message<T>::value) {
    rclcpp::SerializedMessage message;
    rclcpp::Serialization<T>().serialize_message(&value, &message);
    out.text({reinterpret_cast<const char *>(message.get_rcl_serialized_message().buffer), message.size()});
  } else {
    out.number(value.size());
    for (const auto & item : value) {
      encode(out, item);
    }
  }
}

template<typename T>
T decode(Reader & in)
{
  if constexpr (std::is_integral_v<T>) {
    return T(in.number());
  } else if constexpr (std::is_floating_point_v<T>) {
    double wide;
    std::memcpy(&wide, in.take(sizeof wide).data(), sizeof wide);
    return T(wide);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return in.text();
  } else if constexpr (rosidl_generator_traits::is_message<T>::value) {
    auto bytes = in.take(in.number());
    rclcpp::SerializedMessage message(bytes.size());
    auto & raw = message.get_rcl_serialized_message();
    std::memcpy(raw.buffer, bytes.data(), raw.buffer_length = bytes.size());
    T value;
    rclcpp::Serialization<T>().deserialize_message(&message, &value);
    return value;
  } else {
    T list(in.number());
    for (auto & item : list) {
      item = decode<typename T::value_type>(in);
    }
    return list;
  }
}

struct Codec
{
  std::string name;
  std::type_index type;
  void (* write)(Writer &, const BT::Any &);
  BT::Any (* read)(Reader &);
};

// Stored is how BT::Any keeps a T: it widens numbers.
template<typename T, typename Stored = T>
Codec codec(const char * name)
{
  return {
    name, typeid(T),
    [](Writer & out, const BT::Any & value) {encode(out, value.cast<Stored>());},
    [](Reader & in) {return BT::Any(decode<T>(in));}};
}

inline const std::vector<Codec> codecs = {
  codec<bool, int64_t>("bool"),
  codec<int, int64_t>("int"),
  codec<int8_t, int64_t>("int8"),
  codec<int16_t, int64_t>("int16"),
  codec<int64_t>("int64"),
  codec<uint8_t, int64_t>("uint8"),
  codec<uint16_t, int64_t>("uint16"),
  codec<uint32_t, int64_t>("uint32"),
  codec<uint64_t>("uint64"),
  codec<float, double>("float"),
  codec<double>("double"),
  codec<std::string>("string"),
  codec<std::vector<int>>("vector<int>"),
  codec<std::vector<double>>("vector<double>"),
  codec<std::vector<std::string>>("vector<string>"),
  codec<geometry_msgs::msg::PoseStamped>("geometry_msgs::msg::PoseStamped"),
  codec<std::vector<geometry_msgs::msg::PoseStamped>>("vector<geometry_msgs::msg::PoseStamped>"),
  codec<nav_msgs::msg::Path>("nav_msgs::msg::Path"),
#if __has_include(<nav_msgs/msg/goals.hpp>)
  codec<nav_msgs::msg::Goals>("nav_msgs::msg::Goals"),
#endif
#if __has_include(<nav2_msgs/msg/route.hpp>)
  codec<nav2_msgs::msg::Route>("nav2_msgs::msg::Route"),
#endif
#if __has_include(<nav2_msgs/msg/waypoint_status.hpp>)
  codec<std::vector<nav2_msgs::msg::WaypointStatus>>("vector<nav2_msgs::msg::WaypointStatus>"),
#endif
};

inline const Codec * codec_of(std::type_index type)
{
  auto found = std::find_if(codecs.begin(), codecs.end(), [&](auto & codec) {return codec.type == type;});
  return found == codecs.end() ? nullptr : &*found;
}

inline std::string name_of(std::type_index type)
{
  if (auto codec = codec_of(type)) {
    return codec->name;
  }
  std::unique_ptr<char, void (*)(void *)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : type.name();
}

// write_value gives a value of the plugin's own type no content.
inline void write_value(Writer & out, const BT::Any & value)
{
  Writer content;
  const Codec * codec = value.empty() ? nullptr : codec_of(value.type());
  if (!codec && !value.empty()) {
    codec = codec_of(value.castedType());  // an enum is kept as a number
  }
  if (codec) {
    codec->write(content, value);
  }
  out.text(codec ? codec->name : "").text(content.bytes);
}

inline BT::Any read_value(Reader & in)
{
  auto name = in.take(in.number());
  Reader content{in.take(in.number())};
  auto found = std::find_if(codecs.begin(), codecs.end(), [&](auto & codec) {return codec.name == name;});
  return found == codecs.end() ? BT::Any() : found->read(content);
}

}  // namespace btnav

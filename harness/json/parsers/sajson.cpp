// sajson, from the header that CRAWLFUZZ_SAJSON names.

#include <crawlfuzz_json.h>
#include <string>

#include <sajson.h>

namespace {

void emit(const sajson::value &value, CrawlfuzzJsonSink *sink) {
  switch (value.get_type()) {
  case sajson::TYPE_OBJECT:
    sink->object(sink);
    for (size_t i = 0; i < value.get_length(); i++) {
      sajson::string key = value.get_object_key(i);
      sink->key(sink, key.data(), key.length());
      emit(value.get_object_value(i), sink);
    }
    return sink->end(sink);
  case sajson::TYPE_ARRAY:
    sink->array(sink);
    for (size_t i = 0; i < value.get_length(); i++)
      emit(value.get_array_element(i), sink);
    return sink->end(sink);
  case sajson::TYPE_STRING:
    return sink->string(sink, value.as_cstring(), value.get_string_length());
  case sajson::TYPE_INTEGER:
    return sink->int64(sink, value.get_integer_value());
  case sajson::TYPE_DOUBLE:
    return sink->real(sink, value.get_double_value());
  case sajson::TYPE_TRUE:
  case sajson::TYPE_FALSE:
    return sink->boolean(sink, value.get_type() == sajson::TYPE_TRUE);
  case sajson::TYPE_NULL:
    return sink->null(sink);
  }
}

const char *parse(void *self, const char *text, size_t size,
                  CrawlfuzzJsonSink *sink) {
  sajson::document document =
      sajson::parse(sajson::single_allocation(), sajson::string(text, size));
  if (!document.is_valid()) {
    auto &message = *static_cast<std::string *>(self);
    return message.assign(document.get_error_message_as_cstring()).c_str();
  }
  emit(document.get_root(), sink);
  return nullptr;
}

} // namespace

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    "sajson", PARSER_VERSION, parse, []() -> void * { return new std::string; },
    [](void *self) { delete static_cast<std::string *>(self); }};

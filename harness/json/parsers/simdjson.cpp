// simdjson's DOM parser.

#include <crawlfuzz_json.h>
#include <simdjson.h>
#include <vector>

namespace {

using simdjson::dom::element_type;

struct State {
  simdjson::dom::parser parser;
  // A std::string would need a newer libstdc++ than Debian's.
  std::vector<char> padded;
};

void emit(simdjson::dom::element value, CrawlfuzzJsonSink *sink) {
  switch (value.type()) {
  case element_type::OBJECT:
    sink->object(sink);
    for (auto member : simdjson::dom::object(value)) {
      sink->key(sink, member.key.data(), member.key.size());
      emit(member.value, sink);
    }
    return sink->end(sink);
  case element_type::ARRAY:
    sink->array(sink);
    for (auto child : simdjson::dom::array(value))
      emit(child, sink);
    return sink->end(sink);
  case element_type::STRING: {
    std::string_view string = value;
    return sink->string(sink, string.data(), string.size());
  }
  case element_type::INT64:
    return sink->int64(sink, value);
  case element_type::UINT64:
    return sink->uint64(sink, value);
  case element_type::DOUBLE:
    return sink->real(sink, value);
  case element_type::BOOL:
    return sink->boolean(sink, value);
  case element_type::NULL_VALUE:
    return sink->null(sink);
  }
}

const char *parse(void *self, const char *text, size_t size,
                  CrawlfuzzJsonSink *sink) {
  auto &[parser, padded] = *static_cast<State *>(self);
  // Its own padding would hold what the last document left there.
  padded.assign(text, text + size);
  padded.resize(size + simdjson::SIMDJSON_PADDING);
  simdjson::dom::element root;
  if (auto error = parser.parse(padded.data(), size, false).get(root))
    return simdjson::error_message(error);
  emit(root, sink);
  return nullptr;
}

} // namespace

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    "simdjson", PARSER_VERSION, parse, []() -> void * { return new State; },
    [](void *self) { delete static_cast<State *>(self); }};

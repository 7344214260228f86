// RapidJSON's reader, validating UTF-8, on the stream that Document::Parse
// gives it for text with a length.

#include <crawlfuzz_json.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace {

using namespace rapidjson;

// Each member passes an event on, and tells the reader to continue.
struct Handler : BaseReaderHandler<UTF8<>, Handler> {
  CrawlfuzzJsonSink *sink;

  bool Null() { return sink->null(sink), true; }
  bool Bool(bool value) { return sink->boolean(sink, value), true; }
  bool Int(int value) { return Int64(value); }
  bool Uint(unsigned value) { return Uint64(value); }
  bool Int64(int64_t value) { return sink->int64(sink, value), true; }
  bool Uint64(uint64_t value) { return sink->uint64(sink, value), true; }
  bool Double(double value) { return sink->real(sink, value), true; }
  bool StartArray() { return sink->array(sink), true; }
  bool StartObject() { return sink->object(sink), true; }
  bool EndArray(SizeType) { return sink->end(sink), true; }
  bool EndObject(SizeType) { return sink->end(sink), true; }
  bool String(const char *data, SizeType size, bool) {
    return sink->string(sink, data, size), true;
  }
  bool Key(const char *data, SizeType size, bool) {
    return sink->key(sink, data, size), true;
  }
};

const char *parse(void *self, const char *text, size_t size,
                  CrawlfuzzJsonSink *sink) {
  MemoryStream bytes(text, size);
  EncodedInputStream<UTF8<>, MemoryStream> stream(bytes);
  Handler handler{{}, sink};
  ParseResult result =
      static_cast<Reader *>(self)->Parse<kParseValidateEncodingFlag>(stream,
                                                                     handler);
  return result.IsError() ? GetParseError_En(result.Code()) : nullptr;
}

} // namespace

const CrawlfuzzJsonParser crawlfuzz_json_parser = {
    "rapidjson", RAPIDJSON_VERSION_STRING, parse,
    []() -> void * { return new Reader; },
    [](void *self) { delete static_cast<Reader *>(self); }};

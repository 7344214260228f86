#include "harness/sql/language/functions.h"

#define SCALAR(name, ...) {name, FUNCTION_SCALAR, __VA_ARGS__}
#define AGGREGATE(name, ...) {name, FUNCTION_AGGREGATE, __VA_ARGS__}
#define WINDOW(name, ...) {name, FUNCTION_WINDOW, __VA_ARGS__}
#define TABLE(name, ...) {name, FUNCTION_TABLE, __VA_ARGS__}
#define JSON (TRAIT_MAKES_JSON | TRAIT_READS_JSON)

// clang-format off
const Function builtin_functions[] = {
    // The planner and the code generator know the first few by name.
    SCALAR("coalesce", "xx|x", 22, 0), SCALAR("ifnull", "xx", 10, 0),
    SCALAR("likely", "x", 12, 0), SCALAR("unlikely", "x", 8, 0),
    SCALAR("likelihood", "xs", 4, 0), SCALAR("iif", "xxx", 8, 0),
    SCALAR("if", "xx|x", 2, 0), SCALAR("typeof", "x", 9, 0),
    SCALAR("length", "x", 7, 0), SCALAR("octet_length", "x", 2, 0),
    SCALAR("nullif", "xx", 9, TRAIT_COLLATES),
    SCALAR("min", "xx|x", 6, TRAIT_COLLATES),
    SCALAR("max", "xx|x", 6, TRAIT_COLLATES),
    SCALAR("like", "xx", 2, 0), SCALAR("glob", "xx", 2, 0),

    SCALAR("abs", "x", 7, 0), SCALAR("sign", "x", 2, 0),
    SCALAR("round", "x|n", 3, 0), SCALAR("lower", "x", 5, 0),
    SCALAR("upper", "x", 5, 0), SCALAR("quote", "x", 4, 0),
    SCALAR("hex", "x", 3, 0), SCALAR("unhex", "x|x", 1, 0),
    SCALAR("trim", "x|x", 2, 0), SCALAR("ltrim", "x|x", 1, 0),
    SCALAR("rtrim", "x|x", 1, 0), SCALAR("substr", "xx|x", 4, 0),
    SCALAR("substring", "xx|x", 0, 0), SCALAR("instr", "xx", 2, 0),
    SCALAR("replace", "xxx", 2, 0), SCALAR("char", "x|x", 1, 0),
    SCALAR("unicode", "x", 1, 0), SCALAR("zeroblob", "n", 2, 0),
    SCALAR("printf", "fx", 2, 0), SCALAR("format", "fx", 0, 0),
    SCALAR("concat", "x|xx", 1, 0), SCALAR("concat_ws", "xx|x", 1, 0),
    SCALAR("soundex", "x", 1, 0), SCALAR("unistr", "x", 1, 0),
    SCALAR("unistr_quote", "x", 1, 0),

    SCALAR("ceil", "x", 1, 0), SCALAR("floor", "x", 1, 0),
    SCALAR("trunc", "x", 1, 0), SCALAR("sqrt", "x", 1, 0),
    SCALAR("pow", "xx", 1, 0), SCALAR("mod", "xx", 1, 0),
    SCALAR("log", "x|x", 1, 0), SCALAR("exp", "x", 1, 0),
    SCALAR("cos", "x", 1, 0), SCALAR("pi", "", 1, 0),

    SCALAR("date", "d|mm", 1, 0), SCALAR("time", "d|m", 1, 0),
    SCALAR("datetime", "d|mm", 1, 0), SCALAR("julianday", "d|m", 1, 0),
    SCALAR("unixepoch", "d|m", 1, 0), SCALAR("strftime", "td|m", 1, 0),
    SCALAR("timediff", "dd", 1, 0),

    SCALAR("json", "j", 1, JSON), SCALAR("jsonb", "j", 1, JSON),
    SCALAR("json_array", "|vv", 1, JSON), SCALAR("json_object", "lv", 1, JSON),
    SCALAR("json_quote", "v", 1, JSON), SCALAR("json_extract", "jp|p", 2, JSON),
    SCALAR("json_set", "jpv", 1, JSON), SCALAR("json_insert", "jpv", 1, JSON),
    SCALAR("json_replace", "jpv", 1, JSON), SCALAR("json_remove", "jp", 1, JSON),
    SCALAR("json_patch", "jj", 1, JSON), SCALAR("json_pretty", "j", 1, JSON),
    SCALAR("jsonb_set", "jpv", 1, JSON), SCALAR("jsonb_array", "|vv", 1, JSON),
    SCALAR("json_type", "j|p", 1, 0), SCALAR("json_valid", "x", 1, 0),
    SCALAR("json_array_length", "j|p", 1, 0),
    SCALAR("json_error_position", "x", 1, 0),

    AGGREGATE("count", "|x", 12, 0),
    AGGREGATE("min", "x", 9, TRAIT_COLLATES),
    AGGREGATE("max", "x", 9, TRAIT_COLLATES),
    AGGREGATE("sum", "x", 5, TRAIT_ADDS), AGGREGATE("total", "x", 2, TRAIT_ADDS),
    AGGREGATE("avg", "x", 2, TRAIT_ADDS),
    AGGREGATE("group_concat", "x|l", 2, TRAIT_ORDERED),
    AGGREGATE("string_agg", "xl", 0, TRAIT_ORDERED),
    AGGREGATE("json_group_array", "v", 1, TRAIT_ORDERED | JSON),
    AGGREGATE("json_group_object", "lv", 1, TRAIT_ORDERED | JSON),

    WINDOW("rank", "", 4, 0), WINDOW("dense_rank", "", 3, 0),
    WINDOW("percent_rank", "", 1, 0), WINDOW("cume_dist", "", 1, 0),
    WINDOW("row_number", "", 4, TRAIT_ORDERED),
    WINDOW("ntile", "o", 1, TRAIT_ORDERED),
    WINDOW("lag", "x|nx", 2, TRAIT_ORDERED),
    WINDOW("lead", "x|nx", 2, TRAIT_ORDERED),
    WINDOW("first_value", "x", 2, TRAIT_ORDERED),
    WINDOW("last_value", "x", 2, TRAIT_ORDERED),
    WINDOW("nth_value", "xo", 2, TRAIT_ORDERED),

    TABLE("json_each", "j|p", 2, TRAIT_MAKES_JSON),
    TABLE("json_tree", "j|p", 1, TRAIT_MAKES_JSON),
    {},
};
// clang-format on

const char *function_class(char parameter) {
  static const char *const classes[128] = {
      ['d'] = "date",       ['f'] = "format",   ['j'] = "json",
      ['l'] = "label",      ['m'] = "modifier", ['n'] = "likely_count",
      ['o'] = "positive",   ['p'] = "path",     ['s'] = "share",
      ['t'] = "time_format"};
  return classes[(size_t)parameter];
}

size_t function_least_arguments(const Function *function) {
  return strcspn(function->parameters, "|");
}

size_t function_most_arguments(const Function *function) {
  return strlen(function->parameters) -
         (strchr(function->parameters, '|') != nullptr);
}

char function_parameter(const Function *function, size_t position) {
  bool is_optional = position >= function_least_arguments(function);
  return function->parameters[position + is_optional];
}

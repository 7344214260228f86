// Holes that depend on nothing around them, and rules that only need spacing.

#include "harness/mysql/reifier.h"

#include <inttypes.h>

void mysql_write_one_of(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  mysql_say_one_of(reifier, row->text);
}

// The row's text, and a number that makes the name unique in the whole crawl.
static void write_fresh(MysqlReifier *reifier, const Node *,
                        const Writer *row) {
  mysql_say(reifier,
            random_one_in(&reifier->random, 8) ? "`%s%" PRIu64 "`"
                                               : "%s%" PRIu64,
            row->text, ++reifier->name_count);
}

const Writer mysql_word_writers[] = {
    {"new_name", write_fresh, .text = "n"},
    {"absent_name", write_fresh, .text = "crawlfuzz_absent_"},
    {"absent_account", mysql_write_one_of,
     .text = "crawlfuzz_absent|'crawlfuzz_absent'@'%'|"
             "`crawlfuzz_absent`@localhost"},
    {"absent_number", mysql_write_one_of, .text = "4294967291"},
    {"absent_directory", mysql_write_one_of, .text = "'/crawlfuzz/absent'"},

    {"count", mysql_write_one_of, .text = "1|1|2|2|3|4|5|7|10|42|100"},
    {"flag", mysql_write_one_of, .text = "0|1"},
    {"one_or_two", mysql_write_one_of, .text = "1|2"},
    {"partition_count", mysql_write_one_of, .text = "1|2|3|4"},
    {"decimal_number", mysql_write_one_of, .text = "0|0.5|2.50|.25|1e2|99.99"},
    {"bits", mysql_write_one_of, .text = "0x41|X'6162'|b'101'|0b1"},
    {"display_width", mysql_write_one_of, .text = "1|3|10|11|20|255"},
    {"float_bits", mysql_write_one_of, .text = "1|24|25|53"},
    {"srid", mysql_write_one_of, .text = "0|3857|4326"},
    {"block_size", mysql_write_one_of, .text = "0|4|8|16"},
    {"extent_size", mysql_write_one_of, .text = "0|4M"},
    {"text", mysql_write_one_of,
     .text = "'a'|'apple'|'Pear'|'12'|'it''s'|'two words'"},
    {"pattern", mysql_write_one_of, .text = "'a%'|'%e%'|'_ear'|'1%'"},
    {"escape", mysql_write_one_of, .text = "'!'|'#'"},
    {"date_text", mysql_write_one_of, .text = "'2001-01-01'|'2024-02-29'"},
    {"json_text", mysql_write_one_of, .text = "'{}'|'[1, 2]'|'{\"k\": 1}'"},
    {"json_path", mysql_write_one_of, .text = "'$'|'$.k'|'$[0]'"},
    {"compression", mysql_write_one_of, .text = "'zlib'|'lz4'|'none'"},
    {"no_text", mysql_write_one_of, .text = "'N'"},

    {"partition", mysql_write_one_of, .text = "p0|p1"},
    {"top_partition", mysql_write_one_of, .text = "p2"},
    {"window_name", mysql_write_one_of, .text = "win"},
    {"series", mysql_write_one_of, .text = "series"},
    {"step", mysql_write_one_of, .text = "step"},

    {"aggregate", .write = mysql_write_call},
    {"array_cast", .write = mysql_write_call},
    {"cast_type", .write = mysql_write_call},
    {"conversion", .write = mysql_write_call},
    {"function_call", .write = mysql_write_call},
    {"key_part", .write = mysql_write_call},
    {"now", .write = mysql_write_call},
    {"row_operation", .write = mysql_write_call},
    {"window_call", .write = mysql_write_call},
    {},
};

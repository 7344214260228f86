#include "harness/sql/catalog/catalog.h"
#include "harness/sql/tree/tokens.h"

static bool mentions(Text type, const char *part) {
  size_t size = strlen(part);
  for (size_t i = 0; i + size <= type.size; i++)
    if ((type.data[i] & ~0x20) == part[0] &&
        !g_ascii_strncasecmp(type.data + i, part, size))
      return true;
  return false;
}

unsigned affinity_of_type(const Sql *type) {
  if (!type)
    return AFFINITY_BLOB;
  Text name = type->text;
  if (mentions(name, "INT"))
    return AFFINITY_INTEGER;
  if (mentions(name, "TEXT") || mentions(name, "CHAR") ||
      mentions(name, "CLOB"))
    return AFFINITY_TEXT;
  if (mentions(name, "BLOB"))
    return AFFINITY_BLOB;
  if (mentions(name, "REAL") || mentions(name, "FLOA") ||
      mentions(name, "DOUB"))
    return AFFINITY_REAL;
  return AFFINITY_NUMERIC;
}

const char *affinity_type(unsigned affinity) {
  switch (affinity) {
  case AFFINITY_BLOB:
    return "BLOB";
  case AFFINITY_TEXT:
    return "TEXT";
  case AFFINITY_NUMERIC:
    return "NUMERIC";
  case AFFINITY_INTEGER:
    return "INT";
  case AFFINITY_REAL:
    return "REAL";
  default:
    return "";
  }
}

// An explicit collation reaches up through any operator or function.
static const Sql *first_collate(const Sql *node) {
  if (node->kind == SQL_COLLATE)
    return node;
  if (node->kind == SQL_COLUMN && !node->source && node->referent)
    return first_collate(sql_operand(node->referent));
  if (node->kind == SQL_SUBQUERY || node->kind == SQL_OVER ||
      node->kind == SQL_FILTER || node->kind == SQL_ORDER_BY)
    return nullptr;
  SQL_EACH(child, node) {
    const Sql *found = first_collate(child);
    if (found)
      return found;
  }
  return nullptr;
}

static Typing with_affinity(Typing typing, unsigned affinities) {
  typing.affinities = affinities;
  return typing;
}

Typing typing_of(const Sql *expression) {
  const Sql *operand = sql_operand(expression);
  switch (expression->kind) {
  case SQL_COLUMN:
    if (expression->source)
      return expression->column->typing;
    if (expression->referent)
      return typing_of(sql_operand(expression->referent));
    break;
  case SQL_PARENTHESES:
    return typing_of(operand);
  case SQL_COLLATE:
    return (Typing){.affinities = typing_of(operand).affinities,
                    .is_explicit = true,
                    .collation = sql_last(expression)->text};
  case SQL_CAST: {
    const Sql *type = sql_child(expression, SQL_TYPE);
    return with_affinity(typing_of(operand),
                         type ? affinity_of_type(type) : AFFINITY_NUMERIC);
  }
  case SQL_UNARY:
    if (sql_has_word(expression, "+"))
      return with_affinity(typing_of(operand), AFFINITY_NONE);
    break;
  case SQL_SUBQUERY: {
    const Table *table = sql_child(expression, SQL_SELECT)->table;
    if (table && table->column_count)
      return (Typing){.affinities = table->columns[0].typing.affinities};
    break;
  }
  default:
    break;
  }
  const Sql *collate = first_collate(expression);
  return (Typing){.affinities = AFFINITY_NONE,
                  .is_explicit = collate != nullptr,
                  .collation = collate ? sql_last(collate)->text : (Text){}};
}

Text typing_collation(Typing typing) {
  return typing.collation.data ? typing.collation : text_of("BINARY");
}

bool typing_is_binary(Typing typing) {
  return !typing.mixes_collation && name_is(typing_collation(typing), "BINARY");
}

Typing typing_union(Typing a, Typing b) {
  a.affinities |= b.affinities;
  a.mixes_collation |= b.mixes_collation ||
                       !name_equal(typing_collation(a), typing_collation(b));
  return a;
}

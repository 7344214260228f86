// A calculator for Calc.g4, with a libFuzzer harness that knows nothing of
// crawlfuzz. Operators apply from left to right, and results wrap around.
//
// It has one bug: division minds a zero, but not INT32_MIN / -1.

#include <ctype.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const uint8_t *at, *end;
  uint32_t variables['z' - 'a' + 1];
} Calculator;

// The next character that is no space, or 0 at the end.
static int peek(Calculator *calculator) {
  while (calculator->at < calculator->end && isspace(*calculator->at))
    calculator->at++;
  return calculator->at < calculator->end ? *calculator->at : 0;
}

static int take(Calculator *calculator, const char *wanted) {
  int next = peek(calculator);
  return next && strchr(wanted, next) ? *calculator->at++ : 0;
}

static uint32_t expression(Calculator *calculator);

static uint32_t operand(Calculator *calculator) {
  uint32_t value = 0;
  if (take(calculator, "-"))
    return -operand(calculator);
  if (take(calculator, "(")) {
    value = expression(calculator);
    take(calculator, ")");
  } else if (islower(peek(calculator))) {
    uint32_t *variable = &calculator->variables[*calculator->at++ - 'a'];
    value =
        take(calculator, "=") ? *variable = expression(calculator) : *variable;
  } else {
    for (int digit; (digit = take(calculator, "0123456789"));)
      value = 10 * value + (uint32_t)(digit - '0');
  }
  return value;
}

static uint32_t divide(int32_t left, int32_t right) {
  if (left == INT32_MIN && right == -1)
    abort(); // as x86 would; other processors carry on
  return right ? (uint32_t)(left / right) : 0;
}

static uint32_t expression(Calculator *calculator) {
  uint32_t left = operand(calculator);
  for (int sign; (sign = take(calculator, "+-*/<"));) {
    take(calculator, "<");
    uint32_t right = operand(calculator);
    left = sign == '+'   ? left + right
           : sign == '-' ? left - right
           : sign == '*' ? left * right
           : sign == '<' ? left << right % 32
                         : divide((int32_t)left, (int32_t)right);
  }
  return left;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Calculator calculator = {.at = data, .end = data + size};
  do
    expression(&calculator);
  while (take(&calculator, ";"));
  return 0;
}

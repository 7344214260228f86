#include "harness/cli/campaign/units.h"

#include <stdio.h>

Figure units_count(double count) {
  Figure figure;
  if (count < 1e4) {
    snprintf(figure.text, sizeof figure.text, "%.0f", count);
    return figure;
  }
  const char *prefix = "kMGT";
  for (count /= 1000; count >= 999.5 && prefix[1]; prefix++)
    count /= 1000;
  snprintf(figure.text, sizeof figure.text, "%.3g%c", count, *prefix);
  return figure;
}

Figure units_time(double seconds) {
  Figure figure;
  long whole = (long)seconds;
  if (whole < 3600)
    snprintf(figure.text, sizeof figure.text, "%ld:%02ld", whole / 60,
             whole % 60);
  else
    snprintf(figure.text, sizeof figure.text, "%ld:%02ld:%02ld", whole / 3600,
             whole / 60 % 60, whole % 60);
  return figure;
}

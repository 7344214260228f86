// Figures in few characters, for the status line and the report.

#ifndef HARNESS_CLI_CAMPAIGN_UNITS_H
#define HARNESS_CLI_CAMPAIGN_UNITS_H

typedef struct {
  char text[32];
} Figure;

// 950, 9500, 12.3k, 4.56M
Figure units_count(double count);
// 0:42, 3:05:00
Figure units_time(double seconds);

#endif

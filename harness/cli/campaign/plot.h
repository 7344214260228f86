// The report's plots, as inline SVG.

#ifndef HARNESS_CLI_CAMPAIGN_PLOT_H
#define HARNESS_CLI_CAMPAIGN_PLOT_H

#include <glib.h>
#include <jansson.h>

typedef enum {
  PLOT_LINE,
  PLOT_STEPS,
  PLOT_RATE, // of the figure's growth, a second
} PlotKind;

// Plots the figure `name` of the statistics' timeline.
void plot(GString *page, const json_t *stats, const char *title,
          const char *name, PlotKind kind);

#endif

#include "harness/cli/campaign/plot.h"
#include "harness/cli/campaign/html.h"
#include "harness/cli/campaign/stats.h"
#include "harness/cli/campaign/units.h"

#include <math.h>

// The plotted area, in a picture of 340 by 160.
constexpr int LEFT = 42;
constexpr int WIDTH = 290;
constexpr int BOTTOM = 136;
constexpr int HEIGHT = 126;

typedef struct {
  double seconds, value;
} Point;

static Point point_of(const json_t *sample, const char *name) {
  return (Point){stats_number(sample, "seconds"), stats_number(sample, name)};
}

static GArray *read_points(const json_t *stats, const char *name,
                           PlotKind kind) {
  const json_t *timeline = json_object_get(stats, "timeline");
  size_t count = json_array_size(timeline);
  GArray *points = g_array_new(false, false, sizeof(Point));
  Point last = {};
  // The totals are the final sample.
  for (size_t i = 0; i <= count; i++) {
    Point now = point_of(i < count ? json_array_get(timeline, i) : stats, name);
    double interval = now.seconds - last.seconds;
    if (kind == PLOT_STEPS)
      g_array_append_vals(points, &(Point){now.seconds, last.value}, 1);
    if (kind != PLOT_RATE)
      g_array_append_val(points, now);
    else if (i < count && interval > 0)
      g_array_append_vals(
          points, &(Point){now.seconds, (now.value - last.value) / interval},
          1);
    last = now;
  }
  return points;
}

// A round number, whose half is whole, at or above every point.
static double top_of(const GArray *points) {
  double highest = 2;
  for (guint i = 0; i < points->len; i++)
    highest = MAX(highest, g_array_index(points, Point, i).value);
  double step = 2 * pow(10, floor(log10(MAX(highest / 4, 1))));
  return ceil(highest / step) * step;
}

static void draw_axes(GString *page, double top, double seconds) {
  for (int half = 0; half <= 2; half++) {
    int y = BOTTOM - half * HEIGHT / 2;
    html(page,
         "<path class=grid d='M%d %dh%d'/>"
         "<text x=%d y=%d text-anchor=end>%s</text>",
         LEFT, y, WIDTH, LEFT - 6, y + 4, units_count(top * half / 2).text);
    html(page, "<text x=%d y=%d text-anchor=%s>%s</text>",
         LEFT + half * WIDTH / 2, BOTTOM + 18,
         (const char *[]){"start", "middle", "end"}[half],
         units_time(seconds * half / 2).text);
  }
}

static void draw_curve(GString *page, const GArray *points, double top,
                       double seconds) {
  g_autoptr(GString) line = g_string_new(nullptr);
  double x = LEFT;
  for (guint i = 0; i < points->len; i++) {
    Point point = g_array_index(points, Point, i);
    x = LEFT + WIDTH * point.seconds / seconds;
    g_string_append_printf(line, " %.1f,%.1f", x,
                           BOTTOM - HEIGHT * point.value / top);
  }
  html(page,
       "<path class=area d='M%d,%d%s %.1f,%d'/><path class=line d='M%d,%d%s'/>",
       LEFT, BOTTOM, line->str, x, BOTTOM, LEFT, BOTTOM, line->str);
}

void plot(GString *page, const json_t *stats, const char *title,
          const char *name, PlotKind kind) {
  g_autoptr(GArray) points = read_points(stats, name, kind);
  double top = top_of(points);
  double seconds = MAX(1, stats_number(stats, "seconds"));
  html(page,
       "<figure class=card><figcaption>%s</figcaption>"
       "<svg viewBox='0 0 340 160' role=img aria-label='%s over time'>",
       title, title);
  draw_axes(page, top, seconds);
  draw_curve(page, points, top, seconds);
  html(page, "</svg></figure>\n");
}

// Turns a path into its document.

#ifndef HARNESS_JSON_DOCUMENT_H
#define HARNESS_JSON_DOCUMENT_H

#include "crawlfuzz.h"

#include <glib.h>

typedef struct {
  uint32_t string, damage, nesting; // rules of the grammar
  size_t size;                      // --size, or 0
  char *file_name;                  // --file, or NULL
  GString *file;
} JsonRecipe;

typedef struct {
  GString *text;
  const char *origin; // in words; it lives as long as the recipe
  bool wants_damage;
  uint64_t seed;
} JsonDocument;

bool json_recipe_init(JsonRecipe *recipe, const CrawlfuzzOptions *options,
                      CrawlfuzzError *error);
void json_recipe_clear(JsonRecipe *recipe);

// Reads all of the run's frames.
void json_document_make(const JsonRecipe *recipe, CrawlfuzzRun *run,
                        JsonDocument *document);

#endif

// The public interface of libcrawlfuzz. A target is a grammar, a run function
// and its oracles; mutation, campaigns, reduction and reports come with it.

#ifndef CRAWLFUZZ_H
#define CRAWLFUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

// Bytes that someone else owns. They may hold NUL and need not end in one.
typedef struct {
  const char *data;
  size_t size;
} CrawlfuzzText;

typedef struct {
  char message[1024];
} CrawlfuzzError;

// Sets the message. Returns false, so that a caller can return the call.
bool crawlfuzz_fail(CrawlfuzzError *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Advances the generator, which any value seeds. Returns less than `bound`.
uint32_t crawlfuzz_random(uint64_t *state, uint32_t bound);

// Trees ----------------------------------------------------------------------

typedef struct CrawlfuzzGrammar CrawlfuzzGrammar;

typedef enum {
  CRAWLFUZZ_RULE,   // symbol: the rule; choice: its alternative
  CRAWLFUZZ_HOLE,   // symbol: the rule; holds `text` if set, else `choice`
  CRAWLFUZZ_TOKEN,  // symbol: the token type; always has `text`
  CRAWLFUZZ_BLOCK,  // ( a | b ); choice: the alternative
  CRAWLFUZZ_REPEAT, // ?, * or +; choice: how many ITEM children it has
  CRAWLFUZZ_ITEM,   // one round of a REPEAT
} CrawlfuzzNodeKind;

// A tree is an array in pre-order: a node's first child is `node + 1`, and its
// next sibling is `node + node->size`.
typedef struct {
  CrawlfuzzNodeKind kind;
  uint32_t symbol;
  uint32_t choice;
  uint32_t size;
  // The span it came from: of the frame if walked, of the text if parsed.
  uint32_t begin, end;
  CrawlfuzzText text;
} CrawlfuzzNode;

uint32_t crawlfuzz_rule_count(const CrawlfuzzGrammar *grammar);
const char *crawlfuzz_rule_name(const CrawlfuzzGrammar *grammar, uint32_t rule);
uint32_t crawlfuzz_alternative_count(const CrawlfuzzGrammar *grammar,
                                     uint32_t rule);
// The alternative's `# Label`, or NULL.
const char *crawlfuzz_label(const CrawlfuzzGrammar *grammar, uint32_t rule,
                            uint32_t alternative);

// Findings -------------------------------------------------------------------

// Worst first.
typedef enum {
  CRAWLFUZZ_CRASH,
  CRAWLFUZZ_WRONG_RESULT,
  CRAWLFUZZ_HANG,
  CRAWLFUZZ_DIFFERENCE, // libraries disagree and no oracle takes a side
} CrawlfuzzSeverity;

typedef struct {
  const char *name;
  CrawlfuzzText value;
} CrawlfuzzDetail;

// A detail that says how the input was made. Reduction keeps it.
#define CRAWLFUZZ_ORIGIN "origin"

typedef struct {
  CrawlfuzzSeverity severity;
  const char *oracle;
  const char *summary;
  // Cheap to compute and alike for most inputs that hit one fault. It limits
  // how many of them are reduced, and names the fault to the engines.
  const char *signature;
  // Findings with one cause are one bug. Wanted only under `crawlfuzz_explains`
  // (the input is reduced by then); NULL means the signature.
  const char *cause;
  // The input as the target's own text, on which `check` reports this again.
  CrawlfuzzText input;
  // What shows the fault without crawlfuzz.
  CrawlfuzzText reproducer;
  CrawlfuzzText expected, actual;
  const CrawlfuzzDetail *details;
  size_t detail_count;
  // More files for the finding's folder, each a plain name and its contents.
  const CrawlfuzzDetail *files;
  size_t file_count;
} CrawlfuzzFinding;

// Runs -----------------------------------------------------------------------

// One input on its way through a target.
typedef struct CrawlfuzzRun CrawlfuzzRun;

typedef struct {
  uint64_t statements, statements_ok, skipped;
  uint64_t queries, queries_with_rows;
  // Optional: effort in any unit that is the same on every run. An input that
  // takes far more than most is then mutated less often.
  uint64_t work;
} CrawlfuzzCounts;

// The tree of the path's next frame, or NULL. It lives until the run ends.
const CrawlfuzzNode *crawlfuzz_next_frame(CrawlfuzzRun *run);
// Whether the path has a frame after the one that is running.
bool crawlfuzz_has_more_frames(const CrawlfuzzRun *run);
// Zeroed memory that lives until the run ends.
void *crawlfuzz_alloc(CrawlfuzzRun *run, size_t size);
// Gives the input's next line of text. Call it before running that line, so
// that a crashing input can still be printed.
void crawlfuzz_echo(CrawlfuzzRun *run, CrawlfuzzText line);
// Whether anyone reads those lines. Nobody does in the fuzz loop.
bool crawlfuzz_echoes(const CrawlfuzzRun *run);
// Gives a step that is about to be taken, an oracle's own included. Only under
// `crawlfuzz_explains` is it kept, for `amend` to read after a crash or hang.
void crawlfuzz_step(CrawlfuzzRun *run, CrawlfuzzText step);
// Those steps, each followed by a NUL.
CrawlfuzzText crawlfuzz_steps(const CrawlfuzzRun *run);
CrawlfuzzCounts *crawlfuzz_counts(CrawlfuzzRun *run);
// Counts a comparison that reached a verdict. `identity` hashes what was
// compared, so that repeats can be told from distinct checks.
void crawlfuzz_checked(CrawlfuzzRun *run, size_t oracle, uint64_t identity);
// Records why a statement failed or went unchecked; `line` is 0 in a path.
void crawlfuzz_note(CrawlfuzzRun *run, size_t line, size_t column,
                    const char *reason);
// Tells the fuzzing engine of a behaviour; inputs with new ones are kept.
void crawlfuzz_feature(CrawlfuzzRun *run, uint64_t hash);
// Whether the caller will wait for a finding's cause and details.
bool crawlfuzz_explains(const CrawlfuzzRun *run);
// Whether the user chose this oracle, or a reducer is following it.
bool crawlfuzz_uses_oracle(const CrawlfuzzRun *run, size_t oracle);
// Optional, for a fault that fires constantly: if nobody wants another finding
// with this signature, counts it and returns true. Then do not report it.
bool crawlfuzz_dismiss(CrawlfuzzRun *run, const char *oracle,
                       const char *signature);
// Copies the finding. Under a bare harness it does not return.
void crawlfuzz_report(CrawlfuzzRun *run, const CrawlfuzzFinding *finding);

// Reduction ------------------------------------------------------------------

// A failing text on its way to being small.
typedef struct CrawlfuzzShrinker CrawlfuzzShrinker;

typedef enum {
  CRAWLFUZZ_PIECES, // before whole pieces are dropped: the text may be long
  CRAWLFUZZ_TREES,  // after the pieces' trees were pruned
} CrawlfuzzStage;

// The text so far. It lives until a proposal is accepted.
CrawlfuzzText crawlfuzz_smallest(const CrawlfuzzShrinker *shrinker);
// Whether the candidate is new and keeps the fault; if so it becomes the text.
// It may be longer, but a target's proposals must run out.
bool crawlfuzz_propose(CrawlfuzzShrinker *shrinker, CrawlfuzzText candidate);
// Whether a limit has been reached, so that every proposal would be refused.
bool crawlfuzz_exhausted(CrawlfuzzShrinker *shrinker);
// Its pieces as `split` cuts them, by number; NULL data past the last.
CrawlfuzzText crawlfuzz_piece(const CrawlfuzzShrinker *shrinker, size_t index);
// The tree of one piece, or NULL. It lives until the next call.
const CrawlfuzzNode *crawlfuzz_parse(CrawlfuzzShrinker *shrinker,
                                     CrawlfuzzText piece);

// Targets --------------------------------------------------------------------

typedef struct {
  const char *name;
  const char *summary;
} CrawlfuzzOracle;

typedef struct {
  const CrawlfuzzGrammar *grammar;
  const char *const *libraries;
  size_t library_count;
  // The target's own options, as NULL-terminated `name=value` strings.
  const char *const *settings;
} CrawlfuzzOptions;

// The last value given for a setting, or NULL. A flag's value is empty.
const char *crawlfuzz_setting(const CrawlfuzzOptions *options,
                              const char *name);

// Sets `number` if the setting was given. Fails unless that is within bounds.
bool crawlfuzz_number_setting(const CrawlfuzzOptions *options, const char *name,
                              size_t least, size_t most, size_t *number,
                              CrawlfuzzError *error);

// What `crawlfuzz print --as FORMAT` asks of a target.
typedef struct {
  const char *format;
  const char *function_name;
  // The input as the target's own text: for a path, the lines it echoed.
  CrawlfuzzText input;
  // What the input shows, or NULL.
  const CrawlfuzzFinding *finding;
} CrawlfuzzPrint;

typedef struct {
  const char *name;
  // ANTLR4 source. Its option `frame` names the rule that each frame derives.
  const char *grammar;
  const char *reproducer_extension;
  // Its oracles by number; NULL past the last.
  const CrawlfuzzOracle *(*oracle)(size_t index);

  // Returns the `self` of the other calls, or NULL.
  void *(*open)(const CrawlfuzzOptions *options, CrawlfuzzError *error);
  void (*close)(void *self);
  // Runs a path. Findings must depend only on it and on the library.
  void (*run)(void *self, CrawlfuzzRun *run);

  // The rest is optional.

  // Name and version of what is under test.
  const char *(*subject)(void *self);
  // Runs the oracles on a user's own text.
  void (*check)(void *self, CrawlfuzzRun *run, CrawlfuzzText text);
  // Cuts a user's text into the texts of its frames: moves `rest` past the
  // next one and returns it, or returns NULL data at the end.
  CrawlfuzzText (*split)(CrawlfuzzText *rest);
  // Runs a finding's recorded reproducer, and reports it if it still fails.
  bool (*replay)(void *self, CrawlfuzzRun *run, const CrawlfuzzFinding *finding,
                 CrawlfuzzError *error);
  // Endings of the names of users' files, such as "sql test". Other files are
  // taken for paths, except by `check` and `import`.
  const char *extensions;
  // The first bytes of such files, if they tell them apart too.
  CrawlfuzzText magic;
  // Writes a user's file of another format as the target's own text. If it
  // writes nothing, the file is taken as it is.
  bool (*convert)(void *self, const char *name, CrawlfuzzText file, FILE *text,
                  CrawlfuzzError *error);
  // The formats of `print`, such as "c icnf", beyond text, tree and json.
  const char *formats;
  bool (*print)(void *self, const CrawlfuzzPrint *request, FILE *out,
                CrawlfuzzError *error);
  // Edits the finding of a crash or hang, whose reproducer is at first just its
  // input. It is called in the surviving process.
  void (*amend)(void *self, CrawlfuzzRun *run, CrawlfuzzFinding *finding);
  // Proposes simpler texts that the grammar alone would not suggest. It then
  // also sees to holes and layout, which the reducer leaves alone.
  void (*simplify)(const CrawlfuzzGrammar *grammar, CrawlfuzzShrinker *shrinker,
                   CrawlfuzzStage stage);
  // Set if one fault's signature changes as its input shrinks. The reducer then
  // follows the oracle alone.
  bool signatures_drift;
  // Whether every byte of a text counts, as it does for a parser. Files then
  // keep their byte order marks, and each echo is a whole input, not a line.
  bool exact_text;
  // Settings, such as "size file", that matter only to making inputs. Findings
  // leave them out, and so outlive the files that they name.
  const char *path_settings;
  // Whether each frame gives features of its own, so that the mutator gains by
  // going back to the frames with rare ones.
  bool frames_give_leads;
} CrawlfuzzTarget;

// Each program defines this NULL-terminated list; the first is the default.
// The library brings the rest: the command line, or an engine's entry points.
extern const CrawlfuzzTarget *const crawlfuzz_targets[];

#ifdef __cplusplus
}
#endif

#endif

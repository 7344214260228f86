// Reduction that follows one of the target's own oracles, or a crash.

#include "harness/cli/reduce/judges.h"
#include "harness/cli/show.h"
#include "harness/core/files.h"
#include "harness/core/reduce.h"
#include "harness/core/words.h"

typedef enum { AS_RECORD, AS_PATH, AS_REPRODUCER, AS_TEXT, AS_FORMAT } Form;

typedef struct {
  Outfile *output;
  Form form;
  const Session *session;
  const char *format; // of the target's own files, if they are not text
} Writer;

// The output's name decides, and else the kind of the input.
static Form choose_form(const Input *input, const char *ending) {
  const CrawlfuzzTarget *target = input->session->target;
  if (g_str_equal(ending, "pb"))
    return AS_RECORD;
  if (g_str_equal(ending, "path"))
    return AS_PATH;
  if (!g_strcmp0(ending, target->reproducer_extension))
    return AS_REPRODUCER;
  if (words_contain(target->extensions, ending) &&
      words_contain(target->formats, ending))
    return AS_FORMAT;
  if (input->job.kind == INPUT_TEXT ||
      words_contain(target->extensions, ending))
    return words_contain(target->extensions, target->reproducer_extension)
               ? AS_REPRODUCER
               : AS_TEXT;
  return input->job.kind == INPUT_PATH && !input->job.finding ? AS_PATH
                                                              : AS_RECORD;
}

static Text in_format(const Record *record, const Writer *writer) {
  const Session *session = writer->session;
  CrawlfuzzPrint request = {.format = writer->format,
                            .input = record->finding.input,
                            .finding = &record->finding};
  char *bytes = nullptr;
  size_t size = 0;
  FILE *stream = open_memstream(&bytes, &size);
  bool printed = session->target->print(session->self, &request, stream,
                                        &(CrawlfuzzError){""});
  fclose(stream);
  if (!printed)
    g_clear_pointer(&bytes, free);
  return (Text){bytes, bytes ? size : 0};
}

// Free the data with g_free.
static Text in_form(const Record *record, const Writer *writer) {
  Form form = writer->form;
  if (form == AS_FORMAT)
    return in_format(record, writer);
  if (form == AS_RECORD)
    return record_pack(record);
  Text bytes = form == AS_PATH   ? record->path
               : form == AS_TEXT ? record->finding.input
                                 : record->finding.reproducer;
  return (Text){g_memdup2(bytes.data, bytes.size), bytes.size};
}

static void write_step(void *context, const Record *smaller) {
  const Writer *writer = context;
  Text bytes = in_form(smaller, writer);
  if (bytes.size)
    outfile_step(writer->output, bytes);
  g_free((char *)bytes.data);
}

static bool write_result(const Writer *writer, const Record *reduced,
                         CrawlfuzzError *error) {
  Text bytes = in_form(reduced, writer);
  g_autofree char *owned = (char *)bytes.data;
  if (!owned)
    return crawlfuzz_fail(error,
                          "the reduced fault cannot be written as %s; give "
                          "--out a name that ends in .pb",
                          writer->form == AS_PATH ? "a path" : "text");
  writer->output->last_size = reduced->finding.input.size;
  return outfile_finish(writer->output, bytes, error);
}

// The input's worst fault; of several alike, the first.
static Record *find_fault(const Input *input, double timeout,
                          CrawlfuzzError *error) {
  const Outcome *outcome = run_isolated(input->session, &input->job, timeout);
  if (outcome->error) {
    crawlfuzz_fail(error, "%s: %s", input->name, outcome->error);
    return nullptr;
  }
  if (!outcome->finding_count) {
    crawlfuzz_fail(
        error,
        "%s shows no fault in %s, so there is nothing to reduce; "
        "give the failing library with --lib, or a judge with --test",
        input->name, input->session->subject);
    return nullptr;
  }
  const CrawlfuzzFinding *worst = outcome->findings;
  for (size_t i = 1; i < outcome->finding_count; i++)
    if (outcome->findings[i].severity < worst->severity)
      worst = &outcome->findings[i];
  if (outcome->finding_count > 1)
    fprintf(stderr, "%s has %zu findings; following the first %s (%s)\n",
            input->name, outcome->finding_count, show_severity(worst->severity),
            worst->oracle);
  Record record =
      record_of(input->session, worst,
                input->job.kind == INPUT_PATH ? input->job.data : text_of(""));
  return record_copy(&record);
}

static bool reduce_fault(const Input *input, const Record *fault, Reduction how,
                         Outfile *output, CrawlfuzzError *error) {
  g_autofree char *ending = files_ending(output->name);
  Writer writer = {output, choose_form(input, ending), input->session, ending};
  how.spent = &output->spent;
  how.progress = write_step;
  how.context = &writer;
  output->first_size = input->job.kind == INPUT_TEXT
                           ? input->job.data.size
                           : fault->finding.input.size;
  Record *reduced = reduce_record(input->session, fault, &how, error);
  bool written = reduced && write_result(&writer, reduced, error);
  record_free(reduced);
  return written;
}

bool reduce_by_oracle(const Options *options, ShrinkLimits limits,
                      Outfile *output, CrawlfuzzError *error) {
  Reduction how = {.limits = limits, .timeout = options->timeout};
  Input input = {};
  bool done = input_open(&input, options->operands[0],
                         input_default_kind(options), &options->session, error);
  if (done && !input.record)
    input.record = find_fault(&input, how.timeout, error);
  done = done && input.record &&
         reduce_fault(&input, input.record, how, output, error);
  input_close(&input);
  return done;
}

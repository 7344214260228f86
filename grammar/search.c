// Depth-first search that never does the same work twice.
//
// Going forward, it only appends events, each linked to the one before it on
// the way. Going back, it takes notes: this choice leads nowhere; this call
// ended in these places. A later way that meets a note fails at once, or takes
// the call's results as they are. So ambiguity costs polynomial time, and text
// that needs no backtracking pays for no table.
//
// A call that recurs without reading a token is a dead end at first. If the
// search fails, a second lets it take the results that the outer call has so
// far, and repeats that call until it gains no more.

#include "grammar/search.h"

#include <glib.h>

// Cubic cases are cut off. Ordinary text takes under 100 units a token.
enum { EVENT_WORK = 8, WORK_PER_TOKEN = 512, FREE_WORK = 1 << 27 };

// Events and notes are numbered from 1.
enum { NONE = 0 };

typedef enum {
  EVENT_CHOICE, // detail: the option taken from the menu
  EVENT_CALL,   // detail: the latest in its ring of results
  EVENT_RESULT, // a call returned; detail: the next result in the ring
  EVENT_REUSE,  // a call that was made before; detail: the result taken
} EventKind;

// The state of the machine.
typedef struct {
  uint32_t step;
  uint32_t token;
  uint32_t call; // the event that began the rule in progress
  uint32_t last; // the latest event on the way here
} Spot;

struct Event {
  uint32_t previous, call, token;
  uint32_t step : 27, kind : 2;
  // Of a call: it met itself; it stands between two that met, so its results
  // are incomplete; it has gained a result since it last began.
  uint32_t recurs : 1, unsettled : 1, grew : 1;
  uint32_t detail;
};

// What is known at one token: that `call` has tried `step` there, or has
// returned there; or, without a call, the results of calls with the link
// `step`.
struct Note {
  uint32_t next;
  uint32_t step, call;
  uint32_t earlier_call; // which has those results
};

// The step in a note that a call has returned.
constexpr uint32_t RETURNED = GRAMMAR_NONE;

typedef struct {
  Search *search;
  Program *program;
  const Token *tokens;
  int64_t work_left;
  bool met_recursion, takes_recursion;
} Machine;

static Event *event_at(const Machine *machine, uint32_t event) {
  return &machine->search->events.items[event];
}

static Step *step_at(const Machine *machine, uint32_t step) {
  return &machine->program->steps.items[step];
}

static const Menu *menu_at(const Machine *machine, uint32_t step,
                           uint32_t token) {
  return program_menu(machine->program, step_at(machine, step),
                      machine->tokens[token].type);
}

static inline void record(Machine *machine, Spot *spot, EventKind kind,
                          uint32_t detail) {
  VECTOR_ADD(machine->search->events) =
      (Event){spot->last, spot->call,      spot->token, spot->step & 0x7ffffff,
              kind & 3,   .detail = detail};
  spot->last = machine->search->events.count - 1;
  machine->work_left -= EVENT_WORK;
}

// Notes ----------------------------------------------------------------------

static void add_note(Machine *machine, uint32_t token, Note note) {
  Search *search = machine->search;
  note.next = search->first_notes.items[token];
  search->first_notes.items[token] = search->notes.count;
  VECTOR_ADD(search->notes) = note;
}

static inline const Note *find_note(Machine *machine, uint32_t token,
                                    uint32_t step, uint32_t call) {
  const Search *search = machine->search;
  for (uint32_t i = search->first_notes.items[token]; i != NONE;) {
    const Note *note = &search->notes.items[i];
    if (note->step == step && note->call == call)
      return note;
    i = note->next;
    machine->work_left--;
  }
  return nullptr;
}

static void note_result(Machine *machine, uint32_t result) {
  Event *event = event_at(machine, result);
  Event *call = event_at(machine, event->call);
  Event *latest = call->detail ? event_at(machine, call->detail) : event;
  event->detail = latest->detail;
  latest->detail = call->detail = result;
  call->grew = true;
  add_note(machine, event->token, (Note){.step = RETURNED, event->call});
}

// The earliest result is the best.
static uint32_t first_result(const Machine *machine, uint32_t call) {
  uint32_t latest = event_at(machine, call)->detail;
  return latest == NONE ? NONE : event_at(machine, latest)->detail;
}

static uint32_t next_result(const Machine *machine, uint32_t result) {
  const Event *event = event_at(machine, result);
  return result == event_at(machine, event->call)->detail ? NONE
                                                          : event->detail;
}

// Forward: each of these is false at a dead end ------------------------------

static inline bool take_option(Machine *machine, Spot *spot, const Menu *menu,
                               uint32_t option) {
  if (option == menu->count)
    return false;
  if (menu->count > 1)
    record(machine, spot, EVENT_CHOICE, option);
  spot->step = menu->options[option].step;
  return true;
}

static bool take_result(Machine *machine, Spot *spot, uint32_t result) {
  if (result == NONE)
    return false;
  record(machine, spot, EVENT_REUSE, result);
  spot->token = event_at(machine, result)->token;
  spot->step++;
  return true;
}

// Whether a loop has come round without reading a token.
static bool is_spinning(Machine *machine, const Spot *spot) {
  for (uint32_t i = spot->last; i > spot->call; machine->work_left--) {
    const Event *event = event_at(machine, i);
    if (event->token != spot->token)
      break;
    if (event->step == spot->step && event->call == spot->call)
      return true;
    i = event->previous;
  }
  return false;
}

static inline bool choose(Machine *machine, Spot *spot) {
  const Menu *menu = menu_at(machine, spot->step, spot->token);
  if (menu->count > 1 &&
      (find_note(machine, spot->token, spot->step, spot->call) ||
       (menu->may_spin && is_spinning(machine, spot))))
    return false;
  return take_option(machine, spot, menu, 0);
}

// The call in progress that this step would merely begin again, or NONE.
static uint32_t find_recursion(Machine *machine, const Spot *spot,
                               const Step *step) {
  for (uint32_t i = spot->call; i != NONE; machine->work_left--) {
    const Event *call = event_at(machine, i);
    if (call->token != spot->token)
      break;
    if (step_at(machine, call->step)->link == step->link)
      return i;
    i = call->call;
  }
  return NONE;
}

static bool recur(Machine *machine, Spot *spot, uint32_t outer) {
  machine->met_recursion = true;
  if (!machine->takes_recursion)
    return false;
  event_at(machine, outer)->recurs = true;
  for (uint32_t i = spot->call; i != outer; i = event_at(machine, i)->call)
    event_at(machine, i)->unsettled = true;
  return take_result(machine, spot, first_result(machine, outer));
}

static inline bool call(Machine *machine, Spot *spot, const Step *step) {
  const Note *note = find_note(machine, spot->token, step->link, NONE);
  if (note)
    return take_result(machine, spot,
                       first_result(machine, note->earlier_call));
  if (step_at(machine, step->index)->cyclic) {
    uint32_t outer = find_recursion(machine, spot, step);
    if (outer != NONE)
      return recur(machine, spot, outer);
  }
  record(machine, spot, EVENT_CALL, NONE);
  spot->call = spot->last;
  spot->step = step->index;
  return true;
}

static inline bool leave(Machine *machine, Spot *spot) {
  if (find_note(machine, spot->token, RETURNED, spot->call))
    return false;
  record(machine, spot, EVENT_RESULT, NONE);
  const Event *call = event_at(machine, spot->call);
  spot->step = call->step + 1;
  spot->call = call->call;
  return true;
}

static inline bool advance(Machine *machine, Spot *spot) {
  const Step *step = step_at(machine, spot->step);
  switch (step->kind) {
  case STEP_TOKEN:
    if (machine->tokens[spot->token].type != step->index)
      return false;
    spot->token += step->index != TOKEN_EOF;
    spot->step++;
    return true;
  case STEP_CALL:
    return call(machine, spot, step);
  case STEP_JUMP:
    spot->step = step->link;
    return true;
  case STEP_RETURN:
    return leave(machine, spot);
  case STEP_OPERAND:
    spot->step = step_at(machine, event_at(machine, spot->call)->step)->link;
    return true;
  case STEP_ACCEPT:
    return false;
  default:
    return choose(machine, spot);
  }
}

// Backward -------------------------------------------------------------------

static void note_choice(Machine *machine, const Event *choice) {
  // A call that begins again must be able to reach its recursion.
  const Event *call = event_at(machine, choice->call);
  if (!call->recurs || call->token != choice->token)
    add_note(machine, choice->token,
             (Note){.step = choice->step, choice->call});
}

static bool retry_call(Machine *machine, Spot *spot, uint32_t index) {
  Event *call = event_at(machine, index);
  const Step *step = step_at(machine, call->step);
  if (call->recurs && call->grew) {
    call->grew = false;
    *spot = (Spot){step->index, call->token, index, index};
    return true;
  }
  if (!call->unsettled)
    add_note(machine, call->token,
             (Note){.step = step->link, .earlier_call = index});
  return false;
}

// Undoes the latest event, and takes the next way on from there if it has one.
static bool retry(Machine *machine, Spot *spot) {
  uint32_t last = spot->last;
  Event event = *event_at(machine, last);
  *spot = (Spot){event.step, event.token, event.call, event.previous};
  switch (event.kind) {
  case EVENT_CHOICE:
    if (take_option(machine, spot, menu_at(machine, event.step, event.token),
                    event.detail + 1))
      return true;
    note_choice(machine, &event);
    return false;
  case EVENT_REUSE:
    return take_result(machine, spot, next_result(machine, event.detail));
  case EVENT_RESULT:
    note_result(machine, last);
    return false;
  default:
    return retry_call(machine, spot, last);
  }
}

// The way that was found, from its end ---------------------------------------

static uint32_t choice_of(const Machine *machine, const Event *event) {
  const Menu *menu = menu_at(machine, event->step, event->token);
  return menu->options[event->detail].choice;
}

static void list_choice(Machine *machine, uint32_t index) {
  const Event *event = event_at(machine, index);
  uint32_t choice = choice_of(machine, event);
  if (step_at(machine, event->step)->kind != STEP_OPERATORS)
    VECTOR_ADD(machine->search->choices) = choice;
  else if (choice != PROGRAM_EXIT)
    VECTOR_ADD(machine->search->pending) = index;
}

// Returns the event to go on with.
static uint32_t list_call(Machine *machine, uint32_t index) {
  Search *search = machine->search;
  const Event *call = event_at(machine, index);
  if (program_has_operators(machine->program,
                            step_at(machine, call->step)->index))
    VECTOR_ADD(search->choices) = PROGRAM_EXIT;
  while (search->pending.count) {
    const Event *event = event_at(machine, VECTOR_LAST(search->pending));
    bool is_reuse = event->kind == EVENT_REUSE;
    if ((is_reuse ? event_at(machine, event->detail) : event)->call != index)
      break;
    search->pending.count--;
    if (is_reuse)
      return event->previous;
    VECTOR_ADD(search->choices) = choice_of(machine, event);
  }
  return call->previous;
}

static void list_choices(Machine *machine, uint32_t index) {
  while (index != NONE) {
    const Event *event = event_at(machine, index);
    if (event->kind == EVENT_CALL) {
      index = list_call(machine, index);
    } else if (event->kind == EVENT_REUSE) {
      VECTOR_ADD(machine->search->pending) = index;
      index = event->detail;
    } else {
      if (event->kind == EVENT_CHOICE)
        list_choice(machine, index);
      index = event->previous;
    }
  }
}

static void reset(Search *search, uint32_t token_count) {
  search->choices.count = 0;
  search->events.count = search->notes.count = 0;
  VECTOR_ADD(search->events) = (Event){};
  VECTOR_ADD(search->notes) = (Note){};
  VECTOR_RESERVE(search->first_notes, token_count);
  memset(search->first_notes.items, 0, token_count * sizeof(uint32_t));
}

static SearchResult explore(Machine *machine, uint32_t token_count) {
  Search *search = machine->search;
  reset(search, token_count);
  Spot spot = {.step = machine->program->start};
  for (;;) {
    while (advance(machine, &spot)) {
    }
    if (step_at(machine, spot.step)->kind == STEP_ACCEPT &&
        machine->tokens[spot.token].type == TOKEN_EOF) {
      list_choices(machine, spot.last);
      return SEARCH_FOUND;
    }
    search->furthest = MAX(search->furthest, spot.token);
    if (machine->work_left < 0)
      return SEARCH_TOO_AMBIGUOUS;
    do {
      if (spot.last == NONE)
        return SEARCH_NO_WAY;
    } while (!retry(machine, &spot));
  }
}

SearchResult search_run(Search *search, Program *program, const Token *tokens,
                        uint32_t token_count) {
  Machine machine = {search, program, tokens,
                     .work_left =
                         FREE_WORK + (int64_t)token_count * WORK_PER_TOKEN};
  search->furthest = 0;
  SearchResult result = explore(&machine, token_count);
  if (result != SEARCH_NO_WAY || !machine.met_recursion)
    return result;
  uint32_t obstacle = search->furthest;
  machine.takes_recursion = true;
  result = explore(&machine, token_count);
  return result == SEARCH_TOO_AMBIGUOUS && search->furthest == obstacle
             ? SEARCH_NO_WAY
             : result;
}

void search_clear(Search *search) {
  g_free(search->choices.items);
  g_free(search->events.items);
  g_free(search->notes.items);
  g_free(search->first_notes.items);
  g_free(search->pending.items);
}

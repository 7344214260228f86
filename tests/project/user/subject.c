// Each engine's compiler must read this as the project's own compiler does.
int subject_thousand(void) { return 1'000; }

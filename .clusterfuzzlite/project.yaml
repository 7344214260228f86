language: c
base_os_version: ubuntu-24-04
fuzzing_engines:
  - libfuzzer
  - afl
# MemorySanitizer would need an instrumented GLib.
sanitizers:
  - address
  - undefined

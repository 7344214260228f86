# Writes the bytes of `file` to `source` as the C array `symbol`.
file(READ ${file} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${source} "const char ${symbol}[] = {${bytes}0};\n")

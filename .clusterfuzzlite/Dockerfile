FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    libglib2.0-dev libicu-dev libjansson-dev libprotobuf-c-dev libxxhash-dev \
    make ninja-build pkg-config protobuf-c-compiler tcl
RUN pip3 install 'cmake>=4.4'
RUN git clone --depth 1 https://github.com/sqlite/sqlite $SRC/sqlite
COPY . $SRC/crawlfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/crawlfuzz

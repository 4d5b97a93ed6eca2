FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    meson pkg-config zip curl maven openjdk-21-jdk-headless libasm-java \
    libinih-dev libsqlite3-dev libcjson-dev libglib2.0-dev libxml2-dev
COPY . $SRC/tlafuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/tlafuzz

// A call through the second base reaches the override by its thunk, and not the
// same slot of the first base.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not=decoy
// RUN: %{from-optimised-ir} | FileCheck %s

// CHECK: {{^}}flush _ZThn8_N4File5writeEv {{virtual|indirect}}

struct Reader {
  virtual int decoy() { return 1; }
};
struct Writer {
  virtual int write() { return 2; }
};
struct File : Reader, Writer {
  int write() override;
};

__attribute__((noinline)) int File::write() { return 0; }

extern "C" __attribute__((noinline)) int flush(Writer &To) {
  return To.write();
}

int main() {
  File Log;
  return flush(Log);
}

// A call through the second base goes through a thunk and must not take the same slot of the first base.
struct Named {
  virtual int decoy_andersen_first_base_slot();
  long id = 1;
};
struct Writer {
  virtual int write(int) = 0;
  long written = 0;
};
struct Closer {
  virtual int close() = 0;
};

struct File : Named, Writer, Closer {
  int write(int) override;
  int close() override;
};
struct Decoy_rta_Pipe : Closer, Writer {
  int write(int) override;
  int close() override;
};

int Named::decoy_andersen_first_base_slot() { return 0; }
[[gnu::noinline]] int File::write(int n) { return int(written += n); }
[[gnu::noinline]] int File::close() { return int(id + written); }
int Decoy_rta_Pipe::write(int) { return -1; }
int Decoy_rta_Pipe::close() { return -2; }

[[gnu::noinline]] int emit(Writer &w) { return w.write(3) + 1; }
[[gnu::noinline]] int finish(Closer &c) { return c.close() + 1; }

int main() {
  File f;
  int sum = emit(f);
  return sum + finish(f) != 9;
}

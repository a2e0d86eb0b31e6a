// A covariant override needs a thunk that adjusts the returned pointer before it is called through.
struct Header {
  virtual int version();
  long bytes = 8;
};
struct Document {
  virtual Document *clone() const = 0;
  virtual int pages() const = 0;
};
struct Report : Header, Document {
  Report *clone() const override;
  int pages() const override;
};
struct Decoy_vta_Memo : Document {
  Decoy_vta_Memo *clone() const override;
  int pages() const override;
};

int Header::version() { return 1; }
[[gnu::noinline]] Report *Report::clone() const { return new Report(*this); }
[[gnu::noinline]] int Report::pages() const { return int(bytes); }
Decoy_vta_Memo *Decoy_vta_Memo::clone() const { return new Decoy_vta_Memo; }
int Decoy_vta_Memo::pages() const { return 1; }

Document *volatile parked;

[[gnu::noinline]] int pages_of_copy(const Document &d) {
  return d.clone()->pages() + 1;
}

int main() {
  parked = new Decoy_vta_Memo;
  Report r;
  return pages_of_copy(r) != 9;
}

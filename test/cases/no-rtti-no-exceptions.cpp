// A hierarchy without type information uses a kind field for downcasts and double dispatch.
// FLAGS: -fno-rtti -fno-exceptions
struct Number;
struct Visitor {
  virtual int visit(Number &) = 0;
};
struct Expr {
  int kind;
  explicit Expr(int k) : kind(k) {}
  virtual int accept(Visitor &) = 0;
};
struct Number : Expr {
  Number() : Expr(1) {}
  int accept(Visitor &) override;
  virtual int value();
};
struct Evaluator : Visitor {
  int visit(Number &) override;
};
struct Decoy_rta_Printer : Visitor {
  int visit(Number &) override;
};
struct Decoy_cha_Unrelated {
  virtual int accept(Visitor &);
};

[[gnu::noinline]] int Number::accept(Visitor &v) { return v.visit(*this) + 1; }
[[gnu::noinline]] int Number::value() { return 20; }
[[gnu::noinline]] int Evaluator::visit(Number &n) { return n.value() + 1; }
int Decoy_rta_Printer::visit(Number &) { return -1; }
int Decoy_cha_Unrelated::accept(Visitor &) { return -2; }

Decoy_cha_Unrelated *volatile parked;

[[gnu::noinline]] int evaluate(Expr &e, Visitor &v) {
  return e.accept(v) + (e.kind == 1 ? static_cast<Number &>(e).value() : 0);
}

int main() {
  parked = new Decoy_cha_Unrelated;
  Number n;
  Evaluator v;
  return evaluate(n, v) != 42;
}

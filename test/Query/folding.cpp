// Thunks, the variants of a destructor and std:: frames are folded, unless
// verbose.
// RUN: %clangxx -fplugin=%pta_plugin %s -o %t
// RUN: %pta path --to goal %t | FileCheck %s
// RUN: %pta path --to goal --verbose %t | FileCheck %s --check-prefix=VERBOSE
// RUN: %pta callers 'Both::~Both' %t | FileCheck %s --check-prefix=CALLERS
// RUN: %pta callers work %t | FileCheck %s --check-prefix=WORK
// RUN: %pta callees main %t | FileCheck %s --check-prefix=CALLEES
#include <functional>

// CHECK:      main at
// CHECK-NEXT:   -> Both::~Both() at {{.*}} [virtual, exact
// CHECK-NEXT:   -> std::function<void ()>::operator()() const at
// CHECK-NEXT:   .. {{[0-9]+}} calls inside std::
// CHECK-NEXT:   -> work() at
// CHECK-NEXT:   -> goal() at

// VERBOSE:      -> non-virtual thunk to Both::~Both()
// VERBOSE-NEXT: -> Both::~Both()
// VERBOSE:      std::__invoke_impl

// CALLERS:       Both::~Both() at
// CALLERS-NEXT:    <- main at
// CALLERS-EMPTY:
// CALLERS-NEXT:  1 call under

// WORK:      <- std::__invoke_impl
// WORK-NEXT:    .. from Both::~Both() at

// CALLEES: -> Both::~Both() at {{.*}} [virtual, exact
void goal() {}
void work() { goal(); }
struct Left {
  virtual ~Left() {}
};
struct Right {
  virtual ~Right() {}
};
struct Both : Left, Right {
  std::function<void()> Last = work;
  ~Both() override { Last(); }
};
int main() {
  Right *Object = new Both;
  delete Object;
}

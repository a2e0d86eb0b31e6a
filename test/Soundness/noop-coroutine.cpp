// Resuming `std::noop_coroutine()` calls a plain function of the library.
// REDEFINE: %{flags} = -std=c++20
// RUN: %{from-ir} | FileCheck %s
// RUN: %{from-plugin} | FileCheck %s

// CHECK: {{^}}{{.*}}6resumeEv {{.*}}__dummy_resume_destroy{{.*}} indirect

#include <coroutine>

int main() {
  std::coroutine_handle<> Next = std::noop_coroutine();
  Next.resume();
}

// A pointer to a member function reaches virtual methods, but no destructor.
// RUN: %{from-ir} | FileCheck %s --implicit-check-not='fire _ZN3JobD'
// RUN: %{from-plugin} | FileCheck %s --implicit-check-not='fire _ZN3JobD'

// CHECK: {{^}}fire _ZN3Job5runD1Ev

struct Job {
  virtual ~Job() {}
  virtual void runD1() {}
};

extern "C" __attribute__((noinline)) void fire(Job &Next, void (Job::*How)()) {
  (Next.*How)();
}

int main() {
  Job Only;
  fire(Only, &Job::runD1);
}

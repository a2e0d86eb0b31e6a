// direct keeps named callees, and opens every other site.
// RUN: %{build} && %{targets} direct cha | %{check}
// RUN: %pta graph --tier=direct --format=tsv %t | FileCheck %s --check-prefix=TSV

// CHECK:      direct main: <external>
// CHECK-NEXT: cha main: pointed

// TSV:      main <external> indirect direct open=not-analysed
// TSV-NEXT: main named direct direct

int named(void) { return 0; }
int pointed(void) { return 0; }
int (*pointer)(void) = pointed;

int main(void) { return named() + pointer(); }

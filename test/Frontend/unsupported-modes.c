// A mode that cannot give facts says so at once, and one that makes no code is
// silent.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %clang -fplugin=%pta_plugin -save-temps -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TEMPS
// RUN: %clang -fplugin=%pta_plugin --target=x86_64-apple-darwin -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FORMAT
// RUN: not %clang -fplugin=%pta_plugin -fplugin-arg-pta-fast -c %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ARGUMENT
// RUN: %clang -fplugin=%pta_plugin -fsyntax-only %s 2>&1 | count 0

// TEMPS: warning: pta: no facts for '{{.*}}': remove -save-temps
// FORMAT: warning: pta: no facts for '{{.*}}': the target does not use ELF
// ARGUMENT: error: pta: the plugin takes no arguments, but got 'fast'

int main(void) { return 0; }

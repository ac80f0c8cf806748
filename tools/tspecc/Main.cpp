#include "tools/tspecc/Compiler.h"

int main(int argc, char **argv) { return tspec::runCompiler(argc, argv); }

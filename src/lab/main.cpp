// bin/cortado-lab: one command for each question about a Java program's performance.
#include "lab/commands.h"

int main(int count, char** arguments) { return cortado::lab::run_lab({arguments + 1, arguments + count}); }

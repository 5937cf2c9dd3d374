// Does what `opt-22 -O2 | lli-22 -O0 -jit-kind=mcjit` does, for one module after another, and loads LLVM only once.
//
// A request on standard input is the length of a module on one line, and then its text. The answer is the exit
// status and the length of the output on one line, and then that output. The one argument is a timeout in seconds.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// From LLVM's C interface, so that its headers need not be installed.
typedef void *Ref;
void LLVMInitializeX86TargetInfo(void), LLVMInitializeX86Target(void), LLVMInitializeX86TargetMC(void);
void LLVMInitializeX86AsmPrinter(void), LLVMLinkInMCJIT(void), LLVMRunStaticConstructors(Ref engine);
Ref LLVMContextCreate(void), LLVMCreatePassBuilderOptions(void);
Ref LLVMCreateMemoryBufferWithMemoryRangeCopy(const char *text, size_t length, const char *name);
int LLVMParseIRInContext(Ref context, Ref buffer, Ref *module, char **error);
int LLVMGetTargetFromTriple(const char *triple, Ref *target, char **error);
Ref LLVMCreateTargetMachine(Ref target, const char *triple, const char *cpu, const char *features, int level,
                            int relocation, int code_model);
void LLVMPassBuilderOptionsSetSLPVectorization(Ref options, int on);
Ref LLVMRunPasses(Ref module, const char *passes, Ref machine, Ref options);
int LLVMCreateJITCompilerForModule(Ref *engine, Ref module, unsigned level, char **error);
unsigned long LLVMGetFunctionAddress(Ref engine, const char *name);

enum { LLVM_FAILED = 125, CODEGEN_DEFAULT = 2, CPU_SECONDS = 3, MOST_OUTPUT = 1 << 20 };
static const char TRIPLE[] = "x86_64-unknown-linux-gnu";
static Ref machine;

static int run(const char *text, size_t length) {
  Ref module, engine, options = LLVMCreatePassBuilderOptions();
  char *error;
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  Ref buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(text, length, "module");
  if (LLVMParseIRInContext(LLVMContextCreate(), buffer, &module, &error) ||
      LLVMRunPasses(module, "default<O2>", machine, options) ||
      LLVMCreateJITCompilerForModule(&engine, module, 0, &error))
    return LLVM_FAILED;
  int (*entry)(void) = (int (*)(void))LLVMGetFunctionAddress(engine, "main");
  LLVMRunStaticConstructors(engine);
  return entry ? entry() : LLVM_FAILED;
}

int main(int count, char **arguments) {
  Ref target;
  char *error;
  LLVMInitializeX86TargetInfo(), LLVMInitializeX86Target(), LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter(), LLVMLinkInMCJIT();
  if (count != 2 || LLVMGetTargetFromTriple(TRIPLE, &target, &error)) return 1;
  machine = LLVMCreateTargetMachine(target, TRIPLE, "", "", CODEGEN_DEFAULT, 0, 0);
  // What LLVM sets up on first use is then shared by all children.
  const char *trivial = "define i32 @main() { ret i32 0 }";
  if (run(trivial, strlen(trivial))) return 1;

  // The programs get the standard streams, untouched.
  FILE *requests = fdopen(dup(0), "r"), *answers = fdopen(dup(1), "w"), *printed = tmpfile();
  if (!requests || !answers || !printed || !freopen("/dev/null", "r", stdin) || !freopen("/dev/null", "w", stderr))
    return 1;
  dup2(fileno(printed), 1);
  static char output[MOST_OUTPUT];
  for (size_t length; fscanf(requests, "%zu", &length) == 1 && fgetc(requests) == '\n';) {
    char *text = malloc(length);
    if (fread(text, 1, length, requests) != length || ftruncate(1, 0) || lseek(1, 0, SEEK_SET)) return 1;
    pid_t child = fork();
    if (child == 0) {
      close(fileno(requests));
      setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
      setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS});
      setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_OUTPUT, MOST_OUTPUT});
      alarm(atoi(arguments[1]));
      exit(run(text, length));
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child) return 1;
    ssize_t size = pread(1, output, sizeof output, 0);
    if (size < 0) return 1;
    fprintf(answers, "%d %zd\n", WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), size);
    fwrite(output, 1, size, answers);
    fflush(answers);
    free(text);
  }
  return 0;
}

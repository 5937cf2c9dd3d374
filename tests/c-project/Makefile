# A Makefile that knows nothing of llume. `make check` with the settings of docs/building.md must pass.
VPATH = $(dir $(lastword $(MAKEFILE_LIST)))src

check: program
	./program

program: main.o libparts.a
	$(CXX) $(LDFLAGS) main.o -L. -lparts -o $@

libparts.a: squares.o native.o
	$(AR) rcs $@ $^

# One member of the archive is machine code.
native.o: override CFLAGS += -fno-lto

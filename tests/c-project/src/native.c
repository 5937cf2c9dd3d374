int twice(int value);

int call_back(int value) { return twice(value) + 1; }

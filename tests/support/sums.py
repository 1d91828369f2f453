"""A sum of squares in C, right and wrong, for the `sums` tests of tests/why."""

SUM = """#include <stdio.h>
int a[20];
int main() {
    int n, sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) a[i] = i * i;
    for (int i = 1; i <= n; i++) sum += a[i];
    printf("Sum: %d\\n", sum);
}
"""
SHORT_LOOP = SUM.replace("i <= n; i++) sum", "i < n; i++) sum")
HOPELESS = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n); }\n'

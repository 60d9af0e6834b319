// The C++ peer: an ordinary breadth-first search, as a strong contestant would
// write it. One fread, a padded flat array, and flat arrays for the queues.
//
//   peer fire  < uva-file     prints the answers
//   peer doors < poj-file
//   peer PROBLEM SECONDS < file
//       also solves the whole file over and over for that long, and prints the
//       count and the nanoseconds on standard error. As for the Go solvers, that
//       time includes the padded copy, and not finding the start, fires and keys.
#include <sys/stat.h>

#include <chrono>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

struct Case {
    int rows, cols;
    const char *text;  // rows of cols symbols and a line feed
    int start;         // this and the fires are indices into the padded copy
    std::vector<int> fires;
    int required[5];
};

// Grown by malloc, so that pages are touched only when they are used.
template <class T>
struct Buffer {
    T *data = nullptr;
    size_t size = 0;
    T *atLeast(size_t n) {
        if (n > size) {
            free(data);
            data = static_cast<T *>(malloc((size = n) * sizeof(T)));
        }
        return data;
    }
};

// A type of its own, because a store through char could alias anything.
enum class Cell : char { Floor = '.', Outside = 'O', Burnt = '#', Wall = 'X', Treasure = 'G' };

Buffer<Cell> padded;
Buffer<int> queue, runnerQueue;
std::vector<int> waiting[5];

Cell *pad(const Case &c, Cell frame) {
    const size_t stride = c.cols + 2;
    Cell *cells = padded.atLeast((c.rows + 2) * stride);
    memset(cells, char(frame), stride);
    memset(cells + (c.rows + 1) * stride, char(frame), stride);
    for (int r = 0; r < c.rows; r++) {
        Cell *row = cells + (r + 1) * stride;
        row[0] = row[c.cols + 1] = frame;
        memcpy(row + 1, c.text + size_t(r) * (c.cols + 1), c.cols);
    }
    return cells;
}

// Returns the minutes, or 0.
int escape(const Case &c) {
    Cell *const cells = pad(c, Cell::Outside);
    const long stride = c.cols + 2;
    int *fire = queue.atLeast(size_t(c.rows) * c.cols), *fireEnd = fire;
    int *runner = runnerQueue.atLeast(size_t(c.rows) * c.cols), *runnerEnd = runner;
    for (int cell : c.fires) *fireEnd++ = cell;
    *runnerEnd++ = c.start;
    auto burn = [&](long next) {
        if (cells[next] == Cell::Floor) cells[next] = Cell::Burnt, *fireEnd++ = next;
    };
    auto leaves = [&](long next) {
        if (cells[next] != Cell::Floor) return cells[next] == Cell::Outside;
        cells[next] = Cell::Burnt, *runnerEnd++ = next;
        return false;
    };
    for (int minute = 1; runner != runnerEnd; minute++) {
        for (const int *level = fireEnd; fire != level; fire++) {
            const long at = *fire;
            burn(at - stride), burn(at - 1), burn(at + 1), burn(at + stride);
        }
        for (const int *level = runnerEnd; runner != level; runner++) {
            const long at = *runner;
            if (leaves(at - stride) || leaves(at - 1) || leaves(at + 1) || leaves(at + stride)) return minute;
        }
    }
    return 0;
}

int treasure(const Case &c) {
    Cell *const cells = pad(c, Cell::Wall);
    const long stride = c.cols + 2;
    int *head = queue.atLeast(size_t(c.rows) * c.cols), *tail = head;
    int missing[5];
    for (int i = 0; i < 5; i++) missing[i] = c.required[i] ? c.required[i] : INT_MAX, waiting[i].clear();
    cells[c.start] = Cell::Wall, *tail++ = c.start;
    auto finds = [&](long next) __attribute__((always_inline)) {
        const Cell cell = cells[next];
        if (cell == Cell::Floor) {
            cells[next] = Cell::Wall, *tail++ = next;
        } else if (__builtin_expect(cell != Cell::Wall, 0)) {
            if (cell == Cell::Treasure) return true;
            cells[next] = Cell::Wall;
            const int symbol = char(cell), letter = (symbol | 0x20) - 'a';
            if (symbol < 'a' && missing[letter]) {
                waiting[letter].push_back(next);
                return false;
            }
            *tail++ = next;
            if (symbol >= 'a' && --missing[letter] == 0)
                for (int door : waiting[letter]) *tail++ = door;
        }
        return false;
    };
    while (head != tail) {
        const long at = *head++;
        if (finds(at - stride) || finds(at - 1) || finds(at + 1) || finds(at + stride)) return 1;
    }
    return 0;
}

// Calls found with the padded index of each symbol in the case's text.
template <class F>
void each(const Case &c, char symbol, F found) {
    const char *end = c.text + size_t(c.rows) * (c.cols + 1);
    for (const char *p = c.text; (p = static_cast<const char *>(memchr(p, symbol, end - p))); p++) {
        const int at = p - c.text;
        found(at + at / (c.cols + 1) + c.cols + 3);
    }
}

bool readCase(char *&p, bool isFire, Case &c) {
    c = Case{};
    c.rows = strtol(p, &p, 10), c.cols = strtol(p, &p, 10);
    if (c.rows == 0) return false;
    c.text = ++p;
    p += size_t(c.rows) * (c.cols + 1);
    each(c, isFire ? 'J' : 'S', [&](int cell) { c.start = cell; });
    if (isFire) each(c, 'F', [&](int cell) { c.fires.push_back(cell); });
    for (int i = 0; i < 5 && !isFire; i++) each(c, 'a' + i, [&](int) { c.required[i]++; });
    return true;
}

}  // namespace

int main(int argc, char **argv) {
    struct stat input;
    if (argc < 2 || fstat(0, &input) != 0 || !S_ISREG(input.st_mode)) {
        fputs("usage: peer fire|doors [SECONDS] < FILE\n", stderr);
        return 2;
    }
    const bool isFire = strcmp(argv[1], "fire") == 0;
    char *p = static_cast<char *>(malloc(input.st_size + 1));
    p[fread(p, 1, input.st_size, stdin)] = 0;
    if (isFire) strtol(p, &p, 10);

    const auto solve = isFire ? escape : treasure;
    std::vector<Case> cases;
    long total = 0;
    for (Case c; readCase(p, isFire, c); cases.push_back(std::move(c))) {
        const int answer = solve(c);
        total += answer;
        if (isFire && answer) printf("%d\n", answer);
        else puts(isFire ? "IMPOSSIBLE" : answer ? "YES" : "NO");
    }
    if (argc < 3) return 0;

    const auto began = std::chrono::steady_clock::now();
    std::chrono::duration<double> spent;
    long ops = 0;
    do {
        long again = 0;
        for (const Case &c : cases) again += solve(c);
        if (again != total) return 1;
        ops++;
    } while ((spent = std::chrono::steady_clock::now() - began).count() < atof(argv[2]));
    fprintf(stderr, "%ld %.0f\n", ops, spent.count() * 1e9);
}

// The clue boards of one part of a Pell census: the tilings that end on some of the nine middle
// cells, and on none of the others. It uses no symmetry, and counts the solutions of every clue
// board one by one.
//
//     pell_part WIDTH HEIGHT N PATTERN
//
// Both sides must be odd. Bit i of PATTERN is set if middle cell i, in reading order, is an end.
// It prints the figures as JSON.
#include <algorithm>
#include <array>
#include <vector>

#include "strips.h"

constexpr int MOST_STRIPS = 9;

struct Tiling {
    Cells ends;
    // The two ends of the strip of length L are at index L - 2.
    std::array<std::array<uint8_t, 2>, MOST_STRIPS - 1> pairs;
};

class Lister {
  public:
    Lister(Rectangle board, int count, Cells middle, Cells middle_ends)
        : board(board), count(count), middle(middle), middle_ends(middle_ends) {
        for (int cell = 0; cell < board.area(); cell++) {
            if (cell % board.width != 0) {
                has_left |= bit(cell);
            }
        }
    }

    std::vector<Tiling> all() {
        lists.assign(count + 1, std::vector<std::vector<Strip>>(count + 1));
        for (int length = 2; length <= count; length++) {
            for (Strip strip : strips(board, length)) {
                if (agrees(strip.cells, bit(strip.first_end) | bit(strip.last_end))) {
                    lists[count][length].push_back(strip);
                }
            }
        }
        place(count, bit(board.area()) - 1, Tiling{});
        return std::move(found);
    }

  private:
    Rectangle board;
    int count;
    Cells middle;
    Cells middle_ends;
    Cells has_left = 0;
    // lists[L][M] has the strips of length M that fit once all longer than L are down.
    std::vector<std::vector<std::vector<Strip>>> lists;
    std::vector<Tiling> found;

    bool agrees(Cells cells, Cells ends) const {
        return (ends & middle) == (cells & middle_ends);
    }

    Cells isolated(Cells free) const {
        Cells across = (free & has_left) >> 1 | ((free << 1) & has_left);
        return free & ~(across | free << board.width | free >> board.width);
    }

    void place(int length, Cells free, Tiling tiling) {
        if (length == 1) {
            tiling.ends |= free;
            if (agrees(free, free)) {
                found.push_back(tiling);
            }
            return;
        }
        for (Strip strip : lists[length][length]) {
            Cells left = free ^ strip.cells;
            Cells alone = isolated(left);
            if (size_of(alone) > 1 || !agrees(alone, alone)) {
                continue;
            }
            bool each_fits = true;
            for (int shorter = length - 1; shorter >= 2 && each_fits; shorter--) {
                auto& fitting = lists[length - 1][shorter];
                fitting.clear();
                for (Strip other : lists[length][shorter]) {
                    if (!(other.cells & strip.cells)) {
                        fitting.push_back(other);
                    }
                }
                each_fits = !fitting.empty();
            }
            if (each_fits) {
                Tiling larger = tiling;
                larger.ends |= bit(strip.first_end) | bit(strip.last_end);
                larger.pairs[length - 2] = {strip.first_end, strip.last_end};
                place(length - 1, left, larger);
            }
        }
    }
};

// Each clue board of a tiling, as a bit for each of its ends that is an O.
void clue_boards(const Tiling& tiling, int count, std::vector<uint32_t>& boards) {
    boards.assign(1, 0);
    for (int strip = 0; strip < count - 1; strip++) {
        auto [first, last] = tiling.pairs[strip];
        uint32_t on_first = 1u << size_of(tiling.ends & (bit(first) - 1));
        uint32_t on_last = 1u << size_of(tiling.ends & (bit(last) - 1));
        size_t known = boards.size();
        boards.resize(2 * known);
        for (size_t index = 0; index < known; index++) {
            boards[known + index] = boards[index] | on_last;
            boards[index] |= on_first;
        }
    }
}

void print(const std::string& name, const std::vector<uint64_t>& counts) {
    std::cout << ", \"" << name << "\": {";
    const char* separator = "";
    for (size_t value = 0; value < counts.size(); value++) {
        if (counts[value] > 0) {
            std::cout << separator << "\"" << value << "\": " << counts[value];
            separator = ", ";
        }
    }
    std::cout << "}";
}

int main(int argc, char** argv) {
    if (argc != 5) {
        refuse("usage: pell_part WIDTH HEIGHT N PATTERN");
    }
    Rectangle board{number_argument("WIDTH", argv[1], 3, 15),
                    number_argument("HEIGHT", argv[2], 3, 15)};
    int count = number_argument("N", argv[3], 2, MOST_STRIPS);
    int pattern = number_argument("PATTERN", argv[4], 0, 511);
    if (board.area() != count * (count + 1) / 2 || board.area() % 2 == 0) {
        refuse("the sides must be odd, and the area 1 + 2 + ... + N");
    }
    Cells middle = 0;
    Cells middle_ends = 0;
    for (int index = 0; index < 9; index++) {
        Cells cell = bit(board.area() / 2 + (index / 3 - 1) * board.width + index % 3 - 1);
        middle |= cell;
        middle_ends |= pattern >> index & 1 ? cell : 0;
    }

    std::vector<Tiling> tilings = Lister(board, count, middle, middle_ends).all();
    auto by_ends = [](const Tiling& a, const Tiling& b) { return a.ends < b.ends; };
    std::sort(tilings.begin(), tilings.end(), by_ends);

    constexpr size_t MOST_RIVALS = 1 << 16;
    std::vector<uint64_t> sets_by_tilings(MOST_RIVALS);
    std::vector<uint64_t> boards_by_solutions(MOST_RIVALS);
    std::vector<uint64_t> tilings_by_unique(bit(count));
    std::vector<uint16_t> solutions(bit(2 * count - 1));
    std::vector<std::vector<uint32_t>> boards;
    for (size_t first = 0, size = 0; first < tilings.size(); first += size) {
        size = 1;
        while (first + size < tilings.size() && tilings[first + size].ends == tilings[first].ends) {
            size++;
        }
        sets_by_tilings.at(size)++;
        boards.resize(std::max(boards.size(), size));
        for (size_t member = 0; member < size; member++) {
            clue_boards(tilings[first + member], count, boards[member]);
            for (uint32_t clues : boards[member]) {
                solutions[clues]++;
            }
        }
        for (size_t member = 0; member < size; member++) {
            auto is_unique = [&](uint32_t clues) { return solutions[clues] == 1; };
            tilings_by_unique[std::count_if(boards[member].begin(), boards[member].end(), is_unique)]++;
        }
        // A board is cleared as it is counted, and then counts under 0.
        for (size_t member = 0; member < size; member++) {
            for (uint32_t clues : boards[member]) {
                boards_by_solutions[solutions[clues]]++;
                solutions[clues] = 0;
            }
        }
    }
    boards_by_solutions[0] = 0;

    std::cout << "{\"tilings\": " << tilings.size();
    print("endpoint_sets_by_tilings", sets_by_tilings);
    print("boards_by_solutions", boards_by_solutions);
    print("tilings_by_unique_variants", tilings_by_unique);
    std::cout << "}\n";
}

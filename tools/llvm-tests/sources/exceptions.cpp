// C++ for exception handling (landing pads on Linux, funclets on Windows), comdats, virtual tables and the
// debug info of classes and templates. It includes no header and is never run.

namespace geometry {
inline namespace v1 {
enum class Unit : unsigned char { Pixel, Point = 200 };

struct Error {
  virtual ~Error() = default;
  virtual const char *what() const noexcept { return "error"; }
};

struct Named {
  static constexpr int longest = 31;
  static inline int instances = 0;
  const char *name = "shape";
  virtual void rename(const char *to) & { name = to; }
};

class Shape : public virtual Named {
public:
  explicit Shape(Unit unit) : unit(unit) { ++instances; }
  Shape(const Shape &) = delete;
  virtual ~Shape();
  virtual double area() const = 0;

protected:
  Unit unit;
  mutable unsigned cached : 1;
  friend struct Inspector;
};
} // namespace v1
} // namespace geometry

namespace geo = geometry;
using geo::Shape;
using namespace geometry;

void mayThrow(int);
struct Guard {
  Guard();
  Guard(const Guard &);
  ~Guard() noexcept(false);
};

struct Square final : Shape, Error {
  double side;
  Square(double side) try : Shape(Unit::Point), side(side) { mayThrow(1); } catch (int) { mayThrow(2); }
  double area() const override { return side * side; }
  const char *what() const noexcept override { return name; }
};

Shape::~Shape() { --instances; }

template <typename Element, int Count = 4> struct Array {
  Element elements[Count];
  Element *begin() { return elements; }
  Element *end() { return elements + Count; }
};
template <typename Element> using Pair = Array<Element, 2>;
template <template <typename, int> class Holder, typename... Values> auto total(Values &&...values) {
  Holder<double, sizeof...(Values)> held{{static_cast<double>(values)...}};
  double sum = 0;
  for (double value : held) sum += value;
  return sum;
}

Guard global;
thread_local Guard perThread;
double Square::*field = &Square::side;
double (Shape::*method)() const = &Shape::area;

inline Shape &unitSquare() {
  static Square square(1);
  return square;
}

Guard copy(Guard guard, decltype(nullptr)) { return guard; }

void mustNotThrow() noexcept { mayThrow(3); }

double measure(Shape *shape, int attempts) {
  Guard outer = copy(perThread, nullptr);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    try {
      Guard inner;
      mayThrow(attempt);
      if (auto *square = dynamic_cast<Square *>(shape)) return square->*field;
      if (shape == nullptr) throw Error();
      try {
        Pair<Guard> guards;
        delete[] new Guard[attempt];
        return (shape->*method)();
      } catch (long code) {
        mayThrow(static_cast<int>(code));
      }
    } catch (const Error &error) {
      shape->rename(error.what());
    } catch (...) {
      delete shape;
      throw;
    }
  }
  auto [first, second] = Pair<int>{{attempts, Named::longest}}.elements;
  auto add = [&, bias = first + second](auto value) { return total<Array>(value, bias, unitSquare().area()); };
  return add(1.5f) + add('a');
}

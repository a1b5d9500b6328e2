function parse(n) {
  let sum = 0;
  for (let i = 0; i < n; i++) if (i % 3 === 0) sum += i % 7;
  return sum;
}
function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
function main() { document.title = `${parse(1e7)} ${fib(30)}`; }

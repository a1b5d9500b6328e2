// Spends its time in a loop and in a recursion.

/** @param {number} number */
function isPrime(number) {
  for (let divisor = 2; divisor < number; divisor++) {
    if (number % divisor === 0) return false;
  }
  return true;
}

/** @param {number} n @returns {number} */
function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

let primes = 0;
for (let number = 2; number < 30000; number++) primes += Number(isPrime(number));
globalThis.result = primes + fib(33);

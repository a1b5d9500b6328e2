"""Spends its time in a loop and in a recursion, and leaves one function unused."""


def is_prime(number: int) -> bool:
    return all(number % divisor for divisor in range(2, number))


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def unused() -> None:
    print("never")


if __name__ == "__main__":
    print(sum(map(is_prime, range(2, 9000))), fib(30))

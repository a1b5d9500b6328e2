// Two methods share a name. The argument chooses which one runs.

class Square {
  /** @param {number} size */
  area(size) {
    return size > 0 ? size * size : 0;
  }
}

class Circle {
  /** @param {number} size */
  area(size) {
    if (size < 0) {
      return 0;
    }
    return Math.PI * size * size;
  }
}

const shape = process.argv[2] === "circle" ? new Circle() : new Square();
globalThis.result = shape.area(2);

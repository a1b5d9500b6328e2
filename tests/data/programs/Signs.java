package demo;

/** One overload and one outcome are never reached. */
public class Signs {
    static int sign(int number) {
        if (number < 0) {
            return -1;
        }
        return number == 0 ? 0 : 1;
    }

    static int sign(String text) {
        return sign(Integer.parseInt(text));
    }

    public static void main(String[] arguments) {
        System.out.println(sign(0) + sign(7));
    }
}

package shop;

public class Invoice {
    @Deprecated
    static public String number(long year) { return "INV" + "-" + (year * 1_000L); }

    public String number() { return number(0); }
}

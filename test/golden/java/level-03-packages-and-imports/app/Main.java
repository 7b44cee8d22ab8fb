package app;

import static text.Format.pad;
import static text.Format.Style.*;

import model.*;
import text.Parser;

public class Main {
  public static void main(String[] arguments) {
    Parser.parse();
    Order.create();
    Config.load();
    model.Parser.parse();
    pad();
    bold();
  }
}

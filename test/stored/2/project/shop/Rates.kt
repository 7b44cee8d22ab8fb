import java.util.Locale
import java.util.Currency

internal class Rates(val cents: Int) {
    fun gross(net: Int): Int { if (net < 0) { return 0 }; return net * 121 / 100 }
}
object Vault {
    fun open(code: Int) = code == 4711
}
class Audit {
    fun write(line: String) = println("audit: $line")
}

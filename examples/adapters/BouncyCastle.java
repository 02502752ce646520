import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.prng.FixedSecureRandom;
import org.bouncycastle.pqc.crypto.falcon.FalconKeyGenerationParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconKeyPairGenerator;
import org.bouncycastle.pqc.crypto.falcon.FalconParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconPublicKeyParameters;
import org.bouncycastle.pqc.crypto.falcon.FalconSigner;

/**
 * An adapter for Bouncy Castle. docs/conformance.md has the protocol.
 *
 * <pre>falcon-simd parity --exec 'java -cp bcprov-jdk18on-1.87.jar BouncyCastle.java'</pre>
 *
 * Bouncy Castle holds keys without their first byte, which says the kind and the degree.
 */
public class BouncyCastle {
  static final HexFormat HEX = HexFormat.of();
  static final int SEED_SIZE = 48;

  static String verify(FalconParameters degree, byte[] key, byte[] message, byte[] signature) {
    if (key[0] != degree.getLogN()) return "no";
    var verifier = new FalconSigner();
    verifier.init(
        false, new FalconPublicKeyParameters(degree, Arrays.copyOfRange(key, 1, key.length)));
    return verifier.verifySignature(message, signature) ? "ok" : "no";
  }

  static String keygen(FalconParameters degree, byte[] seed) {
    if (seed.length != SEED_SIZE) return "skip";
    var generator = new FalconKeyPairGenerator();
    generator.init(new FalconKeyGenerationParameters(new FixedSecureRandom(seed), degree));
    var key = (FalconPrivateKeyParameters) generator.generateKeyPair().getPrivate();
    return String.format(
        "ok %02x%s %02x%s",
        degree.getLogN(),
        HEX.formatHex(key.getPublicKey()),
        0x50 + degree.getLogN(),
        HEX.formatHex(key.getEncoded()));
  }

  static String sign(FalconParameters degree, byte[] key, byte[] message) {
    // After the header come f and g, of equal size, and F, with a byte for each coefficient.
    int startOfF = key.length - (1 << degree.getLogN());
    int startOfG = 1 + (startOfF - 1) / 2;
    var signer = new FalconSigner();
    signer.init(
        true,
        new FalconPrivateKeyParameters(
            degree,
            Arrays.copyOfRange(key, 1, startOfG),
            Arrays.copyOfRange(key, startOfG, startOfF),
            Arrays.copyOfRange(key, startOfF, key.length),
            new byte[0]));
    return "ok " + HEX.formatHex(signer.generateSignature(message));
  }

  static String answer(String[] words) {
    if (words[0].equals("hello")) {
      return "ok verify:falcon512 keygen:falcon512 sign:falcon512"
          + " verify:falcon1024 keygen:falcon1024 sign:falcon1024";
    }
    var degree =
        words[1].equals("falcon512") ? FalconParameters.falcon_512 : FalconParameters.falcon_1024;
    byte[][] fields =
        Arrays.stream(words, 2, words.length)
            .map(word -> HEX.parseHex(word.replace("-", "")))
            .toArray(byte[][]::new);
    try {
      return switch (words[0]) {
        case "verify" -> verify(degree, fields[0], fields[1], fields[2]);
        case "keygen" -> keygen(degree, fields[0]);
        default -> sign(degree, fields[0], fields[1]);
      };
    } catch (RuntimeException refusal) {
      return "no";
    }
  }

  public static void main(String[] args) {
    new BufferedReader(new InputStreamReader(System.in))
        .lines()
        .forEach(line -> System.out.println(answer(line.split(" "))));
  }
}

import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.Scanner;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** Bouncy Castle behind a line protocol. Keys are DER, and all bytes are hex. */
public class Peer {
  static final Provider PROVIDER = new BouncyCastlePQCProvider();
  static final HexFormat HEX = HexFormat.of();

  static String answer(String[] words) throws Exception {
    if (words[0].equals("keygen")) {
      KeyPair pair = KeyPairGenerator.getInstance("Falcon-" + words[1], PROVIDER).generateKeyPair();
      return HEX.formatHex(pair.getPublic().getEncoded())
          + " "
          + HEX.formatHex(pair.getPrivate().getEncoded());
    }
    KeyFactory keys = KeyFactory.getInstance("Falcon", PROVIDER);
    Signature signature = Signature.getInstance("Falcon", PROVIDER);
    byte[] key = HEX.parseHex(words[1]);
    if (words[0].equals("sign")) {
      signature.initSign(keys.generatePrivate(new PKCS8EncodedKeySpec(key)));
      signature.update(HEX.parseHex(words[2]));
      return HEX.formatHex(signature.sign());
    }
    signature.initVerify(keys.generatePublic(new X509EncodedKeySpec(key)));
    signature.update(HEX.parseHex(words[2]));
    return String.valueOf(signature.verify(HEX.parseHex(words[3])));
  }

  public static void main(String[] args) throws Exception {
    Scanner lines = new Scanner(System.in);
    while (lines.hasNextLine()) System.out.println(answer(lines.nextLine().split(" ")));
  }
}

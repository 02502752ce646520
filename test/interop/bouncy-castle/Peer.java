import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8DecryptorProviderBuilder;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.pkcs.PKCS10CertificationRequestBuilder;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** Bouncy Castle behind a line protocol. Keys are DER, and all bytes are hex. */
public class Peer {
  static final Provider PROVIDER = new BouncyCastlePQCProvider();
  static final HexFormat HEX = HexFormat.of();

  static final Provider CLASSIC = new BouncyCastleProvider();

  static String text(String hex) {
    return new String(HEX.parseHex(hex), StandardCharsets.UTF_8);
  }

  static String decrypt(String pem, char[] passphrase) throws Exception {
    var locked = (PKCS8EncryptedPrivateKeyInfo) new PEMParser(new StringReader(pem)).readObject();
    var opener = new JceOpenSSLPKCS8DecryptorProviderBuilder().setProvider(CLASSIC);
    return HEX.formatHex(locked.decryptPrivateKeyInfo(opener.build(passphrase)).getEncoded());
  }

  /** One file for each cipher and hash. */
  static String encrypt(PrivateKeyInfo key, char[] passphrase) throws Exception {
    var files = new StringJoiner(" ");
    for (var cipher :
        List.of(
            PKCS8Generator.AES_128_CBC, PKCS8Generator.AES_192_CBC, PKCS8Generator.AES_256_CBC)) {
      for (var hash :
          List.of(
              PKCS8Generator.PRF_HMACSHA1,
              PKCS8Generator.PRF_HMACSHA256,
              PKCS8Generator.PRF_HMACSHA384,
              PKCS8Generator.PRF_HMACSHA512)) {
        var locker = new JceOpenSSLPKCS8EncryptorBuilder(cipher).setProvider(CLASSIC).setPRF(hash);
        var file = new PKCS8Generator(key, locker.setPassword(passphrase).build());
        files.add(HEX.formatHex(file.generate().getContent()));
      }
    }
    return files.toString();
  }

  static String answer(String[] words) throws Exception {
    if (words[0].equals("decrypt")) return decrypt(text(words[1]), text(words[2]).toCharArray());
    if (words[0].equals("encrypt")) {
      return encrypt(
          PrivateKeyInfo.getInstance(HEX.parseHex(words[1])), text(words[2]).toCharArray());
    }
    if (words[0].equals("keygen")) {
      KeyPair pair = KeyPairGenerator.getInstance("Falcon-" + words[1], PROVIDER).generateKeyPair();
      return HEX.formatHex(pair.getPublic().getEncoded())
          + " "
          + HEX.formatHex(pair.getPrivate().getEncoded());
    }
    KeyFactory keys = KeyFactory.getInstance("Falcon", PROVIDER);
    Signature signature = Signature.getInstance("Falcon", PROVIDER);
    byte[] key = HEX.parseHex(words[1]);
    if (words[0].equals("request")) {
      var signer = new JcaContentSignerBuilder("Falcon-512").setProvider(PROVIDER);
      var builder =
          new PKCS10CertificationRequestBuilder(
              new X500Name("CN=test"), SubjectPublicKeyInfo.getInstance(HEX.parseHex(words[2])));
      var secret = keys.generatePrivate(new PKCS8EncodedKeySpec(key));
      return HEX.formatHex(builder.build(signer.build(secret)).getEncoded());
    }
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

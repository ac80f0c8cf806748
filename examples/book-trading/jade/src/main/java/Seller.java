import jade.content.abs.AbsConcept;
import jade.content.abs.AbsObject;
import jade.content.abs.AbsPredicate;
import jade.content.abs.AbsPrimitive;
import jade.content.lang.Codec;
import jade.content.lang.Codec.CodecException;
import jade.content.lang.sl.SLCodec;
import jade.core.Agent;
import jade.core.behaviours.CyclicBehaviour;
import jade.lang.acl.ACLMessage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Seller of ../spec.ts as a JADE agent. */
public class Seller extends Agent {
  private static final long serialVersionUID = 1;
  private static final Map<String, Integer> STOCK = Map.of("Dune", 40, "Emma", 25);

  private final SLCodec codec = new SLCodec(0);
  private final Map<String, Integer> dues = new HashMap<>();
  private int receipts;

  @Override
  protected void setup() {
    addBehaviour(
        new CyclicBehaviour() {
          private static final long serialVersionUID = 1;

          @Override
          public void action() {
            ACLMessage message = receive();
            if (message == null) {
              block();
            } else {
              answer(message);
            }
          }
        });
  }

  private void answer(ACLMessage message) {
    try {
      switch (message.getPerformative()) {
        case ACLMessage.QUERY_REF -> tellStock(message);
        case ACLMessage.CFP -> makeOffer(message);
        case ACLMessage.ACCEPT_PROPOSAL -> takePayment(message);
        default -> dues.remove(message.getConversationId());
      }
    } catch (CodecException | IllegalArgumentException | ClassCastException invalid) {
      reply(message, ACLMessage.NOT_UNDERSTOOD, null);
    }
  }

  private void tellStock(ACLMessage message) {
    String title = message.getContent();
    require(isText(title, 60));
    reply(message, ACLMessage.INFORM, String.valueOf(STOCK.getOrDefault(title, 0)));
  }

  private void makeOffer(ACLMessage message) throws CodecException {
    AbsObject order = contentOf(message);
    AbsObject book = (AbsConcept) order.getAbsObject("book");
    require(book != null);
    String title = (String) valueOf(book, "title");
    String isbn = (String) valueOf(book, "isbn");
    String coupon = (String) valueOf(order, "coupon");
    Long copies = (Long) valueOf(order, "copies");
    boolean isGift = order.getTypeName().equals("GiftOrder");
    require(isText(title, 60));
    require(isbn == null || isbn.matches("97[89]\\d{10}"));
    require(copies != null && copies >= 1 && copies <= 20);
    require(coupon == null || List.of("STUDENT", "STAFF").contains(coupon));
    require(!isGift || isText((String) valueOf(order, "note"), 40));
    if (!STOCK.containsKey(title)) {
      reply(message, ACLMessage.REFUSE, null);
      return;
    }
    int price = copies >= 10 ? 9 : coupon != null ? 11 : 12;
    int due = (int) (isGift ? copies * 12 + 3 : copies * price);
    dues.put(message.getConversationId(), due);
    AbsPredicate offer = new AbsPredicate("Offer");
    offer.set("total", due);
    reply(message, ACLMessage.PROPOSE, codec.encode(offer));
  }

  private void takePayment(ACLMessage message) throws CodecException {
    Number paid = (Number) valueOf(contentOf(message), "amount");
    Integer due = dues.remove(message.getConversationId());
    require(due != null && paid != null);
    double amount = paid.doubleValue();
    require(amount >= 0 && amount <= 1000);
    if (amount < due) {
      reply(message, ACLMessage.FAILURE, null);
      return;
    }
    AbsPredicate receipt = new AbsPredicate("Receipt");
    receipt.set("number", "R-" + ++receipts);
    receipt.set("change", Math.round((amount - due) * 100) / 100.0);
    reply(message, ACLMessage.INFORM, codec.encode(receipt));
  }

  private AbsObject contentOf(ACLMessage message) throws CodecException {
    require(message.getContent() != null);
    // The content is (action ACTOR TERM).
    AbsObject term = codec.decode(message.getContent()).getAbsObject(Codec.UNNAMEDPREFIX + 1);
    require(term != null);
    return term;
  }

  private static Object valueOf(AbsObject frame, String slot) {
    AbsPrimitive value = (AbsPrimitive) frame.getAbsObject(slot);
    return value == null ? null : value.getObject();
  }

  private static boolean isText(String text, int longest) {
    return text != null && !text.isEmpty() && text.codePointCount(0, text.length()) <= longest;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
  }

  private void reply(ACLMessage message, int performative, String content) {
    ACLMessage reply = message.createReply();
    reply.setPerformative(performative);
    reply.setContent(content);
    send(reply);
  }
}

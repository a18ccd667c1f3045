package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.port.Operation;
import dev.hqlbook.conformance.engine.port.PortEngine;
import dev.hqlbook.conformance.port.Packets;
import dev.hqlbook.conformance.port.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks that a port program follows the protocol ({@code book/harness/port.md}). */
record ProtocolChecks(PortEngine engine, Duration timeout) {
  /** Checks the {@code health} operation, on which all other checks depend. */
  Finding health() {
    return Finding.of(
        "`health` is answered",
        "Standard output is for replies alone: one JSON object a line, flushed at once.",
        () -> engine.operations().contains("run") ? "" : "`operations` does not list `run`");
  }

  Finding operations(Set<String> features) {
    List<String> faults = new ArrayList<>();
    for (String feature : features) {
      List<String> lacking =
          Operation.requiredBy(feature).stream()
              .map(Operation::code)
              .filter(code -> !engine.operations().contains(code))
              .toList();
      if (!lacking.isEmpty()) {
        faults.add("`" + feature + "` needs " + String.join(", ", lacking));
      }
    }
    return Finding.of(
        "each feature has its operations",
        "Answer these and list them in `operations`, or do not declare the feature.",
        () -> String.join("\n", faults));
  }

  /** Checks the replies to unusual and invalid lines, each in a separate process. */
  List<Finding> protocolFindings() {
    return List.of(endOfInput(), unknownOperation(), otherVersion(), notJson());
  }

  private Finding endOfInput() {
    return Finding.of(
        "each request gets one line, and the end of the input ends the program",
        "Repeat each request's id, take a missing payload for {}, and exit at the end of the input.",
        () -> faultOf(converse(request(1, 7, "health"), request(1, 8, "health")), "ok", "ok"));
  }

  private Finding unknownOperation() {
    return Finding.of(
        "an unknown operation is refused",
        "Reply with \"ok\": false and the error `unknown_operation`, and go on.",
        () ->
            faultOf(
                converse(request(1, 7, "no_such_operation"), request(1, 8, "health")),
                "unknown_operation",
                "ok"));
  }

  private Finding otherVersion() {
    return Finding.of(
        "another version is refused",
        "Reply with \"version\": 1, \"ok\": false and the error `incompatible_protocol`.",
        () -> faultOf(converse(request(2, 7, "health")), "incompatible_protocol"));
  }

  private Finding notJson() {
    return Finding.of(
        "a line that is not JSON ends the program",
        "Such a line has no id to reply to: exit, and say why on standard error.",
        () -> faultOf(converse("not JSON", request(1, 7, "health"))));
  }

  private List<Bytes> converse(String... lines) {
    Output output = engine.converse(Bytes.of(String.join("\n", lines) + "\n"), timeout);
    return output.stdout().lines();
  }

  private static String request(int version, int id, String operation) {
    return "{\"version\":%s,\"request_id\":%s,\"operation\":\"%s\"}"
        .formatted(version, id, operation);
  }

  /** Compares replies, numbered from 7, with those wanted: each "ok" or an error's code. */
  private static String faultOf(List<Bytes> lines, String... wanted) {
    for (int i = 0; i < Math.min(lines.size(), wanted.length); i++) {
      Reply reply = Packets.reply(lines.get(i).toArray(), 7 + i);
      if (reply instanceof Reply.Failed failed) {
        return failed.detail();
      }
      String got = reply instanceof Reply.Refused refused ? refused.error() : "ok";
      if (!got.split(": ", 2)[0].equals(wanted[i])) {
        return "expected `" + wanted[i] + "`, but got `" + got + "`";
      }
    }
    return lines.size() == wanted.length
        ? ""
        : "lines of output: expected " + wanted.length + ", but got " + lines.size();
  }
}

// Text is not sent where the outcome would be a guess.
// RUN: tspecc %s -print-after=synthesise,measure > %t.out 2> %t.err
// RUN: FileCheck %s < %t.out --implicit-check-not='user "{{[Hh]}}elp' --implicit-check-not='user "play jaguar"' --implicit-check-not=missed
// RUN: FileCheck %s --check-prefix=WARNING < %t.err --implicit-check-not=warning:
// RUN: %botium %s --cores=current

agent Shared {
  entity Song { "jaguar", "yesterday" }
  entity Film { "jaguar", "vertigo" }
  intent Help { says "help", "assist me" reply "Helping." }
  // WARNING: :[[@LINE-1]]:22: warning: "help" is a phrase of both 'Help' and 'Panic' [shared-phrase]
  intent Panic { says "Help!", "emergency" reply "Calling." }
  intent Listen { optional song: Song says "play {song}", "sing {song}" reply "Song {song}." }
  intent Watch { optional film: Film says "play {film}" reply "Film {film}." }

  // The state tells these two apart.
  intent Tea { says "tea" reply "Milk?" }
  intent Cake { says "cake" reply "Cream?" }
  intent Milk { says "yes" reply "With milk." }
  intent Cream { says "yes" reply "With cream." }
  flow A { either { Help } or { Panic } or { Listen } or { Watch } or { Tea Milk } or { Cake Cream } }
}

// CHECK-DAG: user "sing jaguar"
// CHECK-DAG: bot "With milk."
// CHECK-DAG: bot "With cream."
// CHECK-DAG: blocked phrase:Help "help": the bot may take the same text for 'Panic'
// CHECK-DAG: blocked literal:Film "jaguar": each phrase that could carry it

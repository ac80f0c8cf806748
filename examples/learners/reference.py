"""A learner with OCE's learning rule: each service has an agent that scores its partners."""

import json
import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

Message = dict[str, Any]
Port = tuple[str, str, str]
Scores = dict[Port, float]


@dataclass
class Settings:
    learning_rate: float = 0.4
    reward: float = 1
    exploration: float = 0.2
    similarity: float = 0.5
    novelty: float = 0.2


def ends(link: Message) -> tuple[Port, Port]:
    return (link["from"], "required", link["required"]), (link["to"], "provided", link["provided"])


def partners(links: list[Message]) -> dict[Port, list[Port]]:
    found = defaultdict(list)
    for first, second in map(ends, links):
        found[first].append(second)
        found[second].append(first)
    return found


class Agent:
    def __init__(self, settings: Settings, chance: random.Random) -> None:
        self.settings, self.chance = settings, chance
        self.memory: dict[frozenset[Port], Scores] = {}
        self.scores: Scores = {}

    def recall(self, candidates: list[Port]) -> None:
        """Scores the candidates by the past situations that are like this one."""
        situation = frozenset(candidates)
        likeness = {past: len(past & situation) / len(past | situation) for past in self.memory}
        least = 1 if situation in likeness else self.settings.similarity
        known: Scores = {}
        for each in candidates:
            like = [past for past in self.memory if each in past and likeness[past] >= least]
            if like:
                total = sum(likeness[past] * self.memory[past][each] for past in like)
                known[each] = total / sum(likeness[past] for past in like)
        self.scores = {each: known.get(each, 1 / len(candidates)) for each in candidates}
        for each in candidates:
            if known and each not in known:
                self.scores[each] = self.guess(list(known.values()), len(candidates))

    def guess(self, known: list[float], count: int) -> float:
        best = max(known)
        if self.chance.random() < self.settings.novelty:
            return best + 0.01
        return best / 2 if count == 2 else (sum(known) - best) / (count - 2)

    def choose(self, free: list[Port]) -> Port:
        best = max(self.scores[each] for each in free)
        others = [each for each in free if self.scores[each] < best]
        if others and self.chance.random() < self.settings.exploration:
            return self.chance.choice(others)
        return self.chance.choice([each for each in free if each not in others])

    def learn(self, proposed: list[Port], wanted: list[Port]) -> None:
        reward, scores = self.settings.reward, self.scores
        rewards = {each: reward if each in wanted else -reward for each in proposed}
        rejected = [each for each in proposed if each not in wanted]
        for each in wanted:
            if each not in proposed:
                lead = abs(scores[each] - scores[rejected[0]]) if rejected else max(scores.values())
                rewards[each] = reward + lead
        for each, value in rewards.items():
            scores[each] += self.settings.learning_rate * (value - scores[each])
        floor = min(0, *scores.values())
        total = sum(score - floor for score in scores.values()) or 1
        self.memory[frozenset(scores)] = {
            each: round((score - floor) / total, 3) for each, score in scores.items()
        }


class Learner:
    def __init__(self, seed: int, hyperparameters: Message) -> None:
        settings, chance = Settings(**hyperparameters), random.Random(seed)
        self.agents: dict[Port, Agent] = defaultdict(lambda: Agent(settings, chance))
        self.offers: dict[Port, list[Port]] = {}

    def propose(self, components: list[Message], candidates: list[Message]) -> list[Message]:
        """The agent with the most candidates chooses first."""
        self.offers = partners(candidates)
        room: Counter[Port] = Counter()
        for component in components:
            for service in component["services"]:
                port = component["name"], service["direction"], service["name"]
                room[port] = service["cardinality"] or len(candidates)
        chosen: list[set[Port]] = []
        for port, offered in sorted(self.offers.items(), key=lambda item: -len(item[1])):
            self.agents[port].recall(offered)
            while room[port] and (
                free := [each for each in offered if room[each] and {port, each} not in chosen]
            ):
                chosen.append({port, self.agents[port].choose(free)})
                room.subtract(chosen[-1])
        return [link for link in candidates if set(ends(link)) in chosen]

    def learn(self, proposed: list[Message], ideal: list[Message]) -> None:
        before, wanted = partners(proposed), partners(ideal)
        for port in self.offers:
            self.agents[port].learn(before[port], wanted[port])


def serve(make: type[Learner]) -> None:
    for request in map(json.loads, sys.stdin):
        answer: Message = {}
        if request["type"] == "reset":
            learner = make(request["seed"], request["hyperparameters"])
        elif request["type"] == "propose":
            answer["links"] = learner.propose(request["components"], request["candidates"])
        else:
            learner.learn(request["proposed"], request["ideal"])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(Learner)

from forum.policy import Policy


class GamePolicy(Policy): ...

import "fipa"

concept Stay { nights: int(1..30) }
concept Bill { total: money(0..) }
concept Watch {}
concept Vacancy { rooms: int(0..9) }

actor Hotel {
  serves Booking: Request {
    on request Stay when nights > 14 { reply refuse }
    on request Stay { reply inform Bill(total = nights * 80) }
  }
  serves News: Subscribe {
    on subscribe Watch { reply inform Vacancy }
    on cancel {}
  }
}

actor Guest {
  goal Sleep {
    with Hotel.Booking
    send request Stay(nights = 2)
    receive inform Bill(total = 160)
  }
}

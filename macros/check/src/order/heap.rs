//! A binary min-heap for const code, which cannot use the standard one.

/// Up to `N` keys. None is greater than its children, at `2 * i + 1` and `2 * i + 2`.
pub struct Heap<const N: usize> {
    keys: [usize; N],
    len: usize,
}

impl<const N: usize> Heap<N> {
    pub const fn new() -> Self {
        Self {
            keys: [0; N],
            len: 0,
        }
    }

    pub const fn push(&mut self, key: usize) {
        let mut hole = self.len;
        self.len += 1;
        while hole > 0 && self.keys[(hole - 1) / 2] > key {
            self.keys[hole] = self.keys[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.keys[hole] = key;
    }

    /// Takes the least key, if it is less than `limit`.
    pub const fn pop_below(&mut self, limit: usize) -> Option<usize> {
        if self.len == 0 || self.keys[0] >= limit {
            return None;
        }
        let top = self.keys[0];
        self.len -= 1;
        let last = self.keys[self.len];
        let mut hole = 0;
        loop {
            let mut child = 2 * hole + 1;
            if child + 1 < self.len && self.keys[child + 1] < self.keys[child] {
                child += 1;
            }
            if child >= self.len || last <= self.keys[child] {
                break;
            }
            self.keys[hole] = self.keys[child];
            hole = child;
        }
        self.keys[hole] = last;
        Some(top)
    }
}

// Typed views of a session's tables. They read the library's memory directly, with no call into the library.
#ifndef NETCODE_TABLE_HPP
#define NETCODE_TABLE_HPP

#include "schema.hpp"

namespace netcode {

using RecordId = uint64_t;

// One record of a table. It is a view, so take it by value. A row stays in place while its record is held.
template <class Row> struct Entry {
    RecordId id;
    Row &row;
    int owner;
    uint32_t slot;
};

// A range of the Entry in each slot that is in use. Records may be created and destroyed during a loop over it.
template <class Row> class Entries {
    struct Columns {
        Row *rows = nullptr;
        const uint64_t *ids = nullptr;
        const int32_t *owners = nullptr;
        const uint8_t *wanted = nullptr; // or null for all
        uint32_t slots = 0;
    };

  public:
    class Iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Entry<Row>;
        using reference = Entry<Row>;
        using pointer = void;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;
        Entry<Row> operator*() const { return {of_.ids[slot_], of_.rows[slot_], of_.owners[slot_], slot_}; }
        Iterator &operator++() { return seek(slot_ + 1), *this; }
        Iterator operator++(int) {
            Iterator before = *this;
            return ++*this, before;
        }
        bool operator==(const Iterator &other) const { return slot_ == other.slot_; }
        bool operator!=(const Iterator &other) const { return slot_ != other.slot_; }

      private:
        friend class Entries;
        Iterator(const Columns &columns, uint32_t slot) : of_(columns) { seek(slot); }

        void seek(uint32_t slot) {
            while (slot < of_.slots && !(of_.ids[slot] && (!of_.wanted || of_.wanted[slot]))) slot++;
            slot_ = slot;
        }

        Columns of_;
        uint32_t slot_ = 0;
    };

    Iterator begin() const { return {columns_, 0}; }
    Iterator end() const { return {columns_, columns_.slots}; }
    bool empty() const { return begin() == end(); }

    // Counts the records by visiting every table slot.
    size_t count() const { return static_cast<size_t>(std::distance(begin(), end())); }

  private:
    template <class> friend class Table;
    explicit Entries(const Columns &columns) : columns_(columns) {}

    Columns columns_;
};

// The records of one type that a peer holds. It may be kept until the session is destroyed.
template <class Row> class Table : public Entries<Row> {
  public:
    // The Table is false, and empty, if there is no table or its rows are not of Row's size.
    explicit Table(const netcode_table_t *table = nullptr)
        : Entries<Row>({}), table_(table && table->stride == detail::size_of<Row>() ? *table : netcode_table_t{}) {
        this->columns_ = {static_cast<Row *>(table_.rows), table_.ids, table_.owners, nullptr, table_.slots};
    }

    explicit operator bool() const { return table_.slots != 0; }
    uint32_t slots() const { return table_.slots; }
    uint32_t slot_count() const { return slots(); } // for code that includes Qt, in which slots is a macro

    // The records that this peer's game is to step in the running tick.
    Entries<Row> simulated() const {
        return Entries<Row>(
            {static_cast<Row *>(table_.rows), table_.ids, table_.owners, table_.simulated, table_.slots});
    }

    // The records as they are to be drawn in this frame.
    Entries<const Row> drawn() const {
        const Row *rows = static_cast<const Row *>(table_.drawn_rows);
        return Entries<const Row>({rows, table_.drawn_ids, table_.drawn_owners, nullptr, table_.slots});
    }

    // Returns a singleton's row, or null if a client does not have it yet.
    Row *singleton() const { return table_.slots && table_.ids[0] ? static_cast<Row *>(table_.rows) : nullptr; }

    // The table's other arrays, for the slot of an Entry.
    uint64_t tick(uint32_t slot) const { return table_.ticks[slot]; }
    uint64_t key(uint32_t slot) const { return table_.keys[slot]; }
    bool simulated(uint32_t slot) const { return table_.simulated[slot] != 0; }
    bool frozen(uint32_t slot) const { return table_.frozen[slot] != 0; }
    bool present(uint32_t slot, int optional) const { return (table_.present[slot] >> optional & 1) != 0; }
    bool drawn_present(uint32_t slot, int optional) const { return (table_.drawn_present[slot] >> optional & 1) != 0; }

  private:
    netcode_table_t table_;
};

} // namespace netcode

#endif
